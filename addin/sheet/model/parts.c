#include "sheet/model/parts.h"

#include "sheet/body.h"
#include "sheet/model/part.h"
#include "sheet/model/prepare.h"
#include "sheet/model/questions.h"
#include "sheet/read/cell.h"
#include "sheet/say/notes.h"

#include <math.h>
#include <string.h>

/* INFO stops describing parts after this many characters. */
enum { LONGEST_DESCRIPTION = 6000 };

static bool make_room(sheet_call *call, sheet_parts *parts) {
    size_t room = 2 * parts->room + 4;
    sheet_cell *cell = odds_resize(call->job, parts->cell, room, sizeof *cell);
    sheet_call **opened =
        cell ? odds_resize(call->job, parts->call, room, sizeof(sheet_call *)) : NULL;
    if (!opened) {
        sheet_fail_status(call, ODDS_NO_MEMORY);
        return false;
    }
    *parts = (sheet_parts){.count = parts->count, .room = room, .cell = cell, .call = opened};
    return true;
}

static bool fail_number(sheet_call *call, size_t number, sheet_message why) {
    size_t from = sheet_said_so_far(call);
    sheet_say_part(call, call, number);
    sheet_say(call, PHRASE(why));
    sheet_fail_as_said(call, SHEET_NUM, sheet_whole_argument(SHEET_NONE), from);
    call->failure.is_placed = true;
    return false;
}

bool sheet_add_part(sheet_call *call, sheet_parts *parts, sheet_cell cell) {
    /* Each takes two characters of a model's text at least. */
    if (parts->count > SHEET_MAX_TEXT / 2) {
        return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                          PHRASE(MSG_MODELS_TOO_LONG, SHEET_MAX_TEXT));
    }
    if (parts->count == parts->room && !make_room(call, parts)) {
        return false;
    }
    size_t at = parts->count++;
    parts->cell[at] = cell = sheet_interpret(call, cell).cell;
    if (cell.kind == CELL_NUMBER) {
        return (cell.number >= 0 && isfinite(cell.number)) ||
               fail_number(call, at + 1, MSG_MODELS_NEGATIVE_AMOUNT);
    }
    parts->call[at] = sheet_open_model(call, cell, at + 1);
    return parts->call[at] != NULL;
}

static bool repeats_part_before(const sheet_parts *parts, size_t at) {
    const sheet_cell *cell = parts->cell;
    return at > 0 && parts->call[at] && parts->call[at - 1] &&
           cell[at].length == cell[at - 1].length &&
           memcmp(cell[at].text, cell[at - 1].text, cell[at].length * sizeof *cell->text) == 0;
}

/* Like parts in a row share one model, whose curve is then worked out once. */
bool sheet_prepare_parts(sheet_call *call, sheet_parts *parts) {
    odds_builder builder = {call->job, ODDS_OK};
    parts->model = odds_alloc(call->job, parts->count, sizeof(odds_model *));
    if (!parts->model) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    for (size_t i = 0; i < parts->count; i++) {
        sheet_call *part = parts->call[i];
        if (part && !sheet_prepare(part)) {
            return sheet_fail_as_part(call, part);
        }
        parts->model[i] = repeats_part_before(parts, i) ? parts->model[i - 1]
                          : part                        ? &part->model
                                 : odds_sure(&builder, parts->cell[i].number);
    }
    return sheet_check(call, builder.status);
}

static void describe_part(sheet_call *part) {
    double mean = 0;
    odds_status status = odds_mean(&part->model, part->job, &mean);
    part->function->family->describe(part, &part->model);
    if (status == ODDS_OK) {
        sheet_say_mean(part, mean);
    } else if (status == ODDS_NEVER) {
        sheet_say(part, PHRASE(MSG_MODELS_MAY_NEVER_FINISH));
    }
    sheet_say_reading_notes(part);
}

void sheet_describe_parts(sheet_call *call, const sheet_parts *parts) {
    size_t i = 0;
    for (; i < parts->count && sheet_said_so_far(call) < LONGEST_DESCRIPTION; i++) {
        sheet_say_part(call, call, i + 1);
        if (parts->call[i]) {
            describe_part(parts->call[i]);
        } else {
            sheet_say(call, PHRASE(MSG_MODELS_SURE_AMOUNT, parts->cell[i].number));
        }
    }
    if (i < parts->count) {
        sheet_say(call, PHRASE(MSG_MODELS_MORE_PARTS, (double)(parts->count - i)));
    }
    if (call->part_number > 0) {
        sheet_say_part(call, call->whole, call->part_number);
    } else {
        sheet_say(call, PHRASE(MSG_MODELS_ALL_TOGETHER));
    }
}

static bool is_at_fault(const odds_model *part, odds_status status) {
    return (status == ODDS_NEVER && part->may_never_finish) ||
           ((status == ODDS_FRACTIONAL_COST || status == ODDS_NO_WORST_CASE) &&
            part->is_fractional);
}

void sheet_explain_parts(sheet_call *call, const sheet_parts *parts, odds_status status) {
    if ((status == ODDS_TOO_MUCH_WORK || status == ODDS_NO_MEMORY) &&
        !call->arg[COMMON_RUNS].given) {
        sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE, PHRASE(MSG_MODELS_TOO_MANY_STEPS));
    }
    for (size_t i = 0; i < parts->count; i++) {
        sheet_call *part = parts->call[i];
        if (!is_at_fault(parts->model[i], status)) {
            continue;
        }
        if (part) {
            sheet_check_model(part, status == ODDS_NEVER ? status : ODDS_FRACTIONAL_COST);
            sheet_fail_as_part(call, part);
        } else {
            fail_number(call, i + 1, MSG_MODELS_FRACTIONAL_AMOUNT);
        }
        return;
    }
}
