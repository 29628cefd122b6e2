#include "sheet/answer.h"

#include "sheet/say/failure.h"
#include "sheet/say/notes.h"
#include "sheet/say/say.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Dear enough that one what-if table cannot return more than about 200 MB of text. */
static const double WORK_PER_UNIT_SAID = 60;

bool sheet_give_number(sheet_call *call, double number) {
    if (!isfinite(number)) {
        return sheet_fail_status(call, ODDS_OUT_OF_RANGE);
    }
    call->answer.cell = sheet_number(number + 0.0);
    return true;
}

static bool start_array(sheet_call *call, size_t rows, size_t columns) {
    sheet_cell *cells = calloc(rows * columns, sizeof *cells);
    if (!cells) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    call->answer = (sheet_result){.cells = cells, .rows = rows, .columns = columns};
    return true;
}

/* Copies a cell into the array. On failure the whole array goes. */
static bool put_cell(sheet_call *call, size_t index, sheet_cell cell) {
    odds_status status = ODDS_OK;
    if (cell.kind == CELL_NUMBER) {
        cell.number += 0.0;
        status = isfinite(cell.number) ? ODDS_OK : ODDS_OUT_OF_RANGE;
    } else if (cell.kind == CELL_TEXT) {
        uint16_t *copy = malloc(((size_t)cell.length + 1) * sizeof *copy);
        if (copy && cell.length > 0) {
            memcpy(copy, cell.text, cell.length * sizeof *copy);
        }
        cell.text = copy;
        status = copy ? ODDS_OK : ODDS_NO_MEMORY;
    }
    if (status != ODDS_OK) {
        sheet_result_free(&call->answer);
        return sheet_fail_status(call, status);
    }
    call->answer.cells[index] = cell;
    return true;
}

bool sheet_give_numbers(sheet_call *call, const double *numbers, size_t rows, size_t columns) {
    bool ok = start_array(call, rows, columns);
    for (size_t i = 0; ok && i < rows * columns; i++) {
        ok = put_cell(call, i, sheet_number(numbers[i]));
    }
    return ok;
}

bool sheet_give_cells(sheet_call *call, const sheet_cell *cells, size_t rows, size_t columns) {
    bool ok = start_array(call, rows, columns);
    for (size_t i = 0; ok && i < rows * columns; i++) {
        ok = put_cell(call, i, cells[i]);
    }
    return ok;
}

bool sheet_give_said(sheet_call *call) {
    const sheet_call *asked = call->whole ? call->whole : call;
    if (asked->function->returns == RETURNS_SENTENCE) {
        sheet_say_reading_notes(call);
    }
    sheet_cell said = sheet_take_said(call);
    if (said.kind != CELL_TEXT) {
        return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                          PHRASE(MSG_TEXT_TOO_LONG, SHEET_MAX_TEXT));
    }
    call->job->work_left -= WORK_PER_UNIT_SAID * said.length;
    call->answer.cell = said;
    return true;
}
