#include "sheet/functions/rules/words.h"

#include "sheet/text/unicode.h"

/* Of the text at a place, and of the entries in one list or the notes of one kind. */
enum { MOST_SHOWN = 16, MOST_LISTED = 24, MOST_NOTES = 5 };

static double row_number(const rules_source *source, size_t row) {
    return (double)source->place[row] + 1;
}

static bool fail_as_said(sheet_call *call, size_t from) {
    return sheet_fail_as_said(call, SHEET_NUM, sheet_whole_argument(SHEET_NONE), from);
}

void rules_say_spot(sheet_call *call, const rules_source *source, rules_spot spot) {
    static const sheet_message CHECK[] = {[PART_IF] = MSG_RULES_CHECK_IF,
                                          [PART_CHANCE] = MSG_RULES_CHECK_CHANCE,
                                          [PART_THEN] = MSG_RULES_CHECK_THEN,
                                          [PART_DONE] = MSG_RULES_CHECK_DONE,
                                          [PART_COST] = MSG_RULES_CHECK_COST};
    sheet_cell cell = rules_text_at(source, spot);
    double row = spot.part <= PART_THEN ? row_number(source, spot.row) : 0;
    sheet_say_quoting(call, PHRASE(CHECK[spot.part], row), &cell);
}

void rules_say_place(sheet_call *call, sheet_cell cell, size_t at) {
    if (cell.kind != CELL_TEXT || cell.length == 0) {
        return;
    }
    if (at >= cell.length) {
        sheet_say(call, PHRASE(MSG_RULES_AT_END));
        return;
    }
    sheet_cell shown =
        sheet_text(cell.text + at, sheet_utf16_clip(cell.text + at, cell.length - at, MOST_SHOWN));
    sheet_say_quoting(call, PHRASE(MSG_RULES_AT, (double)at + 1), &shown);
}

/* Starts the next entry of a list. False past the last that is shown. */
static bool next_entry(sheet_call *call, size_t *listed) {
    if (*listed > 0 && *listed <= MOST_LISTED) {
        sheet_say_word(call, MSG_RULES_COMMA);
        sheet_say_text(call, *listed == MOST_LISTED ? " …" : "");
    }
    return (*listed)++ < MOST_LISTED;
}

/* The others are not known to the states, and make no difference. */
static void say_live_counters(sheet_call *call, const rules_source *source,
                              const rules_search *search, size_t roll, const double *counter,
                              sheet_message opening) {
    const bool *is_live = rules_live_before(&search->liveness, roll);
    size_t listed = 0;
    for (size_t i = 0; i < source->table.counters; i++) {
        if (is_live[i] && listed == 0) {
            sheet_say(call, PHRASE(opening));
        }
        if (is_live[i] && next_entry(call, &listed)) {
            sheet_cell name = rules_counter_name(source, i);
            sheet_say_quoting(call, PHRASE(MSG_RULES_COUNTER_IS, counter[i]), &name);
        }
    }
    if (listed > 0) {
        sheet_say_word(call, MSG_FULL_STOP);
    }
}

static void say_state(sheet_call *call, const rules_source *source, const rules_search *search,
                      size_t state) {
    size_t roll = rules_read_state(search, state, search->scratch);
    say_live_counters(call, source, search, roll, search->scratch, MSG_RULES_COUNTERS_WERE);
}

static size_t roll_of(const rules_table *table, const rules_scene *scene) {
    if (scene->part > PART_THEN) {
        return scene->part == PART_DONE ? table->rolls : 0;
    }
    size_t roll = 0;
    while (table->first_row[roll + 1] <= scene->row) {
        roll++;
    }
    return roll;
}

static bool fail_for_fault(sheet_call *call, const rules_source *source,
                           const rules_search *search) {
    static const sheet_message WHY[] = {[FAULT_DIVISION_BY_ZERO] = MSG_RULES_DIVISION_BY_ZERO,
                                        [FAULT_OVERFLOW] = MSG_RULES_OVERFLOW,
                                        [FAULT_NO_POWER] = MSG_RULES_NO_POWER,
                                        [FAULT_BEFORE_LIST] = MSG_RULES_BEFORE_LIST,
                                        [FAULT_NEGATIVE_CHANCE] = MSG_RULES_NEGATIVE_CHANCE,
                                        [FAULT_CHANCES_OVER] = MSG_RULES_CHANCES_OVER,
                                        [FAULT_NOT_WHOLE] = MSG_RULES_NOT_WHOLE,
                                        [FAULT_COUNTER_TOO_LARGE] = MSG_RULES_COUNTER_TOO_LARGE,
                                        [FAULT_NEGATIVE_COST] = MSG_RULES_NEGATIVE_COST};
    const rules_fault *fault = &search->referee.scope.fault;
    const rules_scene *scene = &search->referee.scene;
    rules_spot spot = {scene->part, scene->row};
    size_t from = sheet_said_so_far(call);
    rules_say_spot(call, source, spot);
    if (fault->kind < FAULT_NEGATIVE_CHANCE) {
        rules_say_place(call, rules_text_at(source, spot), fault->term->place);
    }
    sheet_cell quoted[] = {sheet_number(fault->number), {.kind = CELL_EMPTY}};
    quoted[1] = scene->part == PART_THEN ? rules_counter_name(source, scene->counter) : quoted[1];
    sheet_say_quoting(call, PHRASE(WHY[fault->kind], fault->number), quoted);
    say_live_counters(call, source, search, roll_of(&source->table, scene), scene->holding,
                      scene->part <= PART_THEN ? MSG_RULES_COUNTERS_BEFORE
                                               : MSG_RULES_COUNTERS_WERE);
    return fail_as_said(call, from);
}

static bool fail_too_large(sheet_call *call, const rules_source *source,
                           const rules_search *search) {
    size_t from = sheet_said_so_far(call), counter = rules_growing_counter(search);
    if (search->starts > RULES_MAX_STATES) {
        sheet_say(call, PHRASE(MSG_RULES_TOO_MANY_STATES, RULES_MAX_STATES));
    } else {
        sheet_say(call, PHRASE(MSG_RULES_TOO_LARGE, (double)search->states.found));
    }
    if (counter != RULES_NO_COUNTER) {
        rules_range range = search->range[counter];
        double start = source->table.start[counter];
        sheet_cell name = rules_counter_name(source, counter);
        bool falls = start - range.least > range.most - start;
        sheet_say_quoting(
            call, PHRASE(falls ? MSG_RULES_FALLS : MSG_RULES_GROWS, range.least, range.most),
            &name);
        if (counter == search->asked) {
            sheet_say_quoting(call, PHRASE(MSG_RULES_ASKED_GROWS), &name);
        }
    }
    return fail_as_said(call, from);
}

bool rules_check_search(sheet_call *call, const rules_source *source, const rules_search *search) {
    if (search->referee.scope.fault.kind != FAULT_NONE) {
        return fail_for_fault(call, source, search);
    }
    return !search->is_too_large || fail_too_large(call, source, search);
}

/* Where the player is done from the start, no row has had its turn. */
static void note_idle_rows(sheet_call *call, const rules_source *source,
                           const rules_search *search) {
    size_t idle = 0;
    for (size_t row = 0; search->starts > 0 && row < source->table.rows; row++) {
        if (!search->has_happened[row] && idle++ < MOST_NOTES) {
            sheet_say(call, PHRASE(MSG_RULES_NOTE_IDLE_ROW, row_number(source, row)));
        }
    }
    if (idle > MOST_NOTES) {
        sheet_say(call, PHRASE(MSG_RULES_NOTE_MORE_IDLE, (double)(idle - MOST_NOTES)));
    }
}

static void say_ranges(sheet_call *call, const rules_source *source, const rules_search *search) {
    sheet_say(call, PHRASE(MSG_RULES_COUNTERS));
    for (size_t i = 0; i < source->table.counters; i++) {
        rules_range range = search->range[i];
        sheet_cell name = rules_counter_name(source, i);
        sheet_message how = search->liveness.is_tally[i] ? MSG_RULES_TALLY
                            : range.least < range.most   ? MSG_RULES_RANGE
                                                         : MSG_RULES_ALWAYS;
        sheet_say_quoting(call, PHRASE(how, range.least, range.most), &name);
        sheet_say_word(call, i + 1 < source->table.counters ? MSG_RULES_COMMA : MSG_FULL_STOP);
    }
}

void rules_fail_never(sheet_call *call, const rules_source *source, const rules_search *search,
                      const odds_model *model) {
    size_t from = sheet_said_so_far(call);
    rules_say_spot(call, source, (rules_spot){PART_DONE, 0});
    if (chain_facts_of(model).live > 0) {
        sheet_say(call, PHRASE(MSG_RULES_SOME_NEVER, model->ever));
        say_state(call, source, search, chain_facts_of(model).stuck);
    } else {
        sheet_say(call, PHRASE(MSG_RULES_NEVER));
        say_ranges(call, source, search);
    }
    note_idle_rows(call, source, search);
    fail_as_said(call, from);
}

void rules_fail_fractional(sheet_call *call, const rules_source *source, const rules_search *search,
                           size_t state) {
    size_t from = sheet_said_so_far(call);
    rules_say_spot(call, source, (rules_spot){PART_COST, 0});
    sheet_say(call, PHRASE(MSG_RULES_FRACTIONAL, search->states.chain.cost[state]));
    say_state(call, source, search, state);
    fail_as_said(call, from);
}

static void note_slips(sheet_call *call, const rules_source *source) {
    if (source->header_end > 0) {
        sheet_cell then = rules_cell_at(&source->grid, source->header_end - 1, RULES_COLUMNS - 1);
        sheet_say_quoting(call, PHRASE(MSG_RULES_NOTE_HEADER, (double)source->header_end), &then);
    }
    if (source->chained_row != RULES_NO_ROW) {
        sheet_say(call, PHRASE(MSG_RULES_NOTE_CHAINED, row_number(source, source->chained_row)));
    }
    for (size_t i = 0, noted = 0; i < source->values.count && noted < MOST_NOTES; i++) {
        if (!source->values.name[i].is_used) {
            sheet_cell name = rules_cell_of(source->values.name[i].word);
            sheet_say_quoting(call, PHRASE(MSG_RULES_NOTE_UNUSED), &name);
            noted++;
        }
    }
}

void rules_describe(sheet_call *call, const rules_source *source, const rules_search *search) {
    const rules_table *table = &source->table;
    sheet_say(call, PHRASE(MSG_RULES_ROLLS, (double)table->rolls, (double)table->rows));
    if (table->cost) {
        sheet_say_quoting(call, PHRASE(MSG_RULES_COSTS), &source->cost);
    }
    if (table->done) {
        sheet_say_quoting(call, PHRASE(MSG_RULES_DONE_WHEN), &source->done);
    }
    if (search->starts == 0) {
        sheet_say(call, PHRASE(MSG_RULES_ALREADY_DONE));
    } else {
        sheet_say(call, PHRASE(MSG_RULES_STATES, (double)search->starts));
        say_ranges(call, source, search);
    }
    note_idle_rows(call, source, search);
    note_slips(call, source);
}
