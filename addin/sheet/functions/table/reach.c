/* A depth-first search that keeps its path in the tables' own notes, so that it needs no stack. */
#include "sheet/functions/table/reach.h"

static const double WORK_PER_STEP = 20;

/* Of a longer cycle, the path shows its start and its end. */
enum { MOST_IDS_SHOWN = 24 };

typedef enum { UNSEEN, OPEN, SOUND, BROKEN } progress;

typedef struct table_visit {
    progress progress;
    size_t caller;

    /* The row in hand. In a broken table it calls another that is broken, or is SHEET_NONE where
     * the fault is the table's own. */
    size_t line;

    size_t step; /* 1 + its place on the path that is being followed, or 0 */
} visit;

table_reach *table_open(sheet_call *call) {
    table_reach *reach = odds_alloc(call->job, 1, sizeof *reach);
    if (reach && (!table_read_sheet(call, &reach->sheet) ||
                  !table_start_rolls(call, &reach->sheet, &reach->rolls))) {
        return NULL;
    }
    if (reach) {
        reach->visit = odds_alloc(call->job, reach->sheet.ids.count + 1, sizeof *reach->visit);
    }
    if (!reach || !reach->visit) {
        sheet_fail_status(call, ODDS_NO_MEMORY);
        return NULL;
    }
    return reach;
}

static size_t enter(table_reach *reach, size_t id, size_t caller) {
    reach->visit[id] = (visit){OPEN, caller, reach->sheet.rows_of[id].as_table, 0};
    return id;
}

/* Returns the table to go on with. */
static size_t advance(sheet_call *call, table_reach *reach, size_t id) {
    const table_sheet *sheet = &reach->sheet;
    visit *here = &reach->visit[id];
    for (; here->line != SHEET_NONE; here->line = sheet->line[here->line].next) {
        const table_line *line = &sheet->line[here->line];
        if (line->gives != GIVES_TABLE || sheet->rows_of[line->entry].as_table == SHEET_NONE) {
            continue;
        }
        if (reach->visit[line->entry].progress == UNSEEN) {
            return enter(reach, line->entry, id);
        }
        if (reach->visit[line->entry].progress != SOUND) {
            break;
        }
    }
    bool is_sound = here->line == SHEET_NONE && table_add_rolls(call, &reach->rolls, id);
    here->progress = is_sound ? SOUND : BROKEN;
    return here->caller;
}

void table_explore(sheet_call *call, table_reach *reach, size_t id) {
    if (reach->visit[id].progress == UNSEEN && reach->sheet.rows_of[id].as_table != SHEET_NONE) {
        for (id = enter(reach, id, SHEET_NONE); id != SHEET_NONE;) {
            id = advance(call, reach, id);
        }
    }
}

static size_t next_to_blame(const table_reach *reach, size_t id) {
    return reach->sheet.line[reach->visit[id].line].entry;
}

static bool fail_cycle(sheet_call *call, const table_reach *reach, size_t id, size_t length) {
    size_t from = sheet_said_so_far(call), place = 0;
    sheet_say(call, PHRASE(MSG_TABLE_CYCLE));
    sheet_say_space(call);
    for (size_t step = 0; step <= length; step++, id = next_to_blame(reach, id)) {
        if (step < MOST_IDS_SHOWN || step + 1 >= length) {
            sheet_say_text(call, step > 0 ? " → " : "");
            sheet_say_cell(call, reach->sheet.ids.id[id].cell);
        } else if (step == MOST_IDS_SHOWN) {
            sheet_say_text(call, " → …");
        }
        place = step < length ? reach->sheet.line[reach->visit[id].line].place : place;
    }
    sheet_say_word(call, MSG_FULL_STOP);
    sheet_say(call, PHRASE(MSG_TABLE_BREAK_CYCLE));
    return sheet_fail_as_said(call, SHEET_NUM, table_spot(&reach->sheet.entry, place), from);
}

/* The blame leads to a table with a fault of its own, or round a cycle. */
bool table_check_sound(sheet_call *call, table_reach *reach, size_t id) {
    if (reach->visit[id].progress == SOUND) {
        return true;
    }
    size_t end = id, steps = 0;
    while (reach->visit[end].line != SHEET_NONE && reach->visit[end].step == 0) {
        reach->visit[end].step = ++steps;
        end = next_to_blame(reach, end);
    }
    size_t cycle_start = reach->visit[end].step;
    for (size_t i = 0; i < steps; i++, id = next_to_blame(reach, id)) {
        reach->visit[id].step = 0;
    }
    if (!odds_spend(call->job, WORK_PER_STEP * (double)steps)) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    if (cycle_start > 0) {
        return fail_cycle(call, reach, end, steps + 1 - cycle_start);
    }
    table_rolls trial = reach->rolls; /* it passes only if a limit was its fault */
    bool passes = table_add_rolls(call, &trial, end);
    reach->rolls.labels = trial.labels;
    reach->rolls.as_table[end] = SHEET_NONE;
    return passes && sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
}

table_reach *table_open_at_root(sheet_call *call, size_t *root) {
    table_reach *reach = table_open(call);
    if (!reach || !table_find_root(call, &reach->sheet, root)) {
        return NULL;
    }
    table_explore(call, reach, *root);
    return table_check_sound(call, reach, *root) ? reach : NULL;
}

size_t *table_list_items(sheet_call *call, const table_reach *reach) {
    size_t items = reach->rolls.set.items, count = 0;
    size_t *id = odds_alloc(call->job, items, sizeof *id);
    bool *is_listed = odds_alloc(call->job, items, sizeof *is_listed);
    if (!id || !is_listed) {
        sheet_fail_status(call, ODDS_NO_MEMORY);
        return NULL;
    }
    for (size_t i = 0; i < reach->sheet.lines; i++) {
        const table_line *line = &reach->sheet.line[i];
        if (line->gives == GIVES_ITEM && table_is_reached(reach, line) &&
            !is_listed[reach->rolls.as_item[line->entry]]) {
            is_listed[reach->rolls.as_item[line->entry]] = true;
            id[count++] = line->entry;
        }
    }
    odds_free(call->job, is_listed);
    return id;
}
