/* The TABLE family. */
#include "sheet/functions/table/text.h"
#include "sheet/text/format.h"

enum { YIELD_DIGITS = 6, MOST_ITEMS_TOLD = 6 };

static bool check(sheet_call *call) {
    call->as_read = table_read_request(call);
    return call->as_read != NULL;
}

static bool spell(sheet_call *call) {
    return table_spell(call, call->as_read);
}

static double missing_of(const table_wish *wish) {
    return wish->need > wish->have ? wish->need - wish->have : 0;
}

static size_t item_of(const table_request *ask, const table_wish *wish) {
    return ask->reach->rolls.as_item[wish->id];
}

static bool prepare(sheet_call *call, odds_model *model) {
    if (!check(call)) {
        return false;
    }
    const table_request *ask = call->as_read;
    const table_set *set = &ask->reach->rolls.set;
    double *missing = odds_alloc(call->job, set->items, sizeof *missing);
    if (!missing) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    for (const table_wish *wish = ask->wish; wish < ask->wish + ask->wishes; wish++) {
        if (item_of(ask, wish) != SHEET_NONE) {
            missing[item_of(ask, wish)] = missing_of(wish);
        }
    }
    table_goal goal = {.missing = missing,
                       .to_finish = ask->goal > ask->finished ? ask->goal - ask->finished : 0};
    odds_status status = table_prepare(call->job, set, goal, model);
    if (status == ODDS_TOO_MUCH_WORK || status == ODDS_NO_MEMORY) {
        return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                          PHRASE(MSG_TABLE_GOAL_TOO_LARGE));
    }
    return sheet_check(call, status);
}

/* The mean quantity of each wish's item in a try. NULL past a limit. */
static double *find_yields(sheet_call *call, const table_request *ask) {
    const table_set *set = &ask->reach->rolls.set;
    double *of_wish = odds_alloc(call->job, ask->wishes + set->items, sizeof *of_wish);
    if (!of_wish || table_yields(call->job, set, of_wish + ask->wishes) != ODDS_OK) {
        return NULL;
    }
    for (size_t i = 0; i < ask->wishes; i++) {
        size_t item = item_of(ask, &ask->wish[i]);
        of_wish[i] = item == SHEET_NONE ? 0 : of_wish[ask->wishes + item];
    }
    return of_wish;
}

static void say_item(sheet_call *call, const table_request *ask, size_t wish, double yield) {
    sheet_cell id = table_item_cell(&ask->reach->sheet, ask->wish[wish].id);
    sheet_say_quoting(call,
                      PHRASE(MSG_TABLE_ITEM_MISSING, missing_of(&ask->wish[wish]),
                             sheet_round_to_digits(yield, YIELD_DIGITS)),
                      &id);
}

/* Each of a few, or else the one that takes longest. */
static void say_what_is_missing(sheet_call *call, const table_request *ask, const double *yield) {
    bool are_few = ask->wanted - ask->finished <= MOST_ITEMS_TOLD;
    size_t slowest = SHEET_NONE;
    for (size_t i = 0; i < ask->wishes; i++) {
        double missing = missing_of(&ask->wish[i]);
        if (missing > 0 && are_few) {
            say_item(call, ask, i, yield[i]);
        } else if (missing > 0 &&
                   (slowest == SHEET_NONE ||
                    yield[i] / missing < yield[slowest] / missing_of(&ask->wish[slowest]))) {
            slowest = i;
        }
    }
    if (slowest != SHEET_NONE) {
        sheet_say(call, PHRASE(MSG_TABLE_SLOWEST));
        say_item(call, ask, slowest, yield[slowest]);
    }
}

static void say_tables(sheet_call *call, const table_request *ask) {
    const table_sheet *sheet = &ask->reach->sheet;
    const table_set *set = &ask->reach->rolls.set;
    if (sheet->table.is_given) {
        sheet_say_quoting(call, PHRASE(MSG_TABLE_ROLLS_ROOT, (double)set->tables - 1),
                          &sheet->ids.id[ask->root].cell);
    }
    sheet_say(call, PHRASE(MSG_TABLE_SIZE, (double)set->rolls, (double)set->items));
}

static void note_slips(sheet_call *call, const table_request *ask) {
    const table_sheet *sheet = &ask->reach->sheet;
    const table_rolls *rolls = &ask->reach->rolls;
    if (rolls->total_row != SHEET_NONE) {
        size_t place = sheet->line[rolls->total_row].place;
        sheet_say_about(call, PHRASE(MSG_NOTE_TOTAL_ROW), TABLE_RATES,
                        table_cell(&sheet->rates, place));
    }
    if (!rolls->has_whole_rate) {
        sheet_say(call,
                  PHRASE(MSG_NOTE_SMALL_RATES, rolls->total[sheet->rows_of[ask->root].as_table]));
    }
}

static void describe(sheet_call *call, const odds_model *model) {
    (void)model;
    const table_request *ask = call->as_read;
    say_tables(call, ask);
    sheet_say(call, PHRASE(ask->goal < ask->wanted ? MSG_TABLE_GOAL_ANY : MSG_TABLE_GOAL_ALL,
                           (double)ask->wanted, (double)ask->goal));
    const double *yield = find_yields(call, ask);
    if (ask->finished >= ask->goal) {
        sheet_say(call, PHRASE(MSG_SET_ALREADY_DONE));
    } else if (yield) {
        say_what_is_missing(call, ask, yield);
    }
    note_slips(call, ask);
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    const table_request *ask = call->as_read;
    if ((status == ODDS_TOO_MUCH_WORK || status == ODDS_NO_MEMORY) &&
        !call->arg[COMMON_RUNS].given) {
        bool asks_tails = call->arg[COMMON_TRIES].given || call->arg[COMMON_CHANCE].given;
        sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                   PHRASE(asks_tails ? MSG_TABLE_TOO_MANY_TRIES : MSG_TABLE_GOAL_TOO_LARGE));
    }
    bool is_stuck = status == ODDS_NEVER || (status == ODDS_UNREACHABLE && model->ever == 0);
    const double *yield = is_stuck ? find_yields(call, ask) : NULL;
    for (size_t i = 0; yield && i < ask->wishes; i++) {
        if (missing_of(&ask->wish[i]) > 0 && yield[i] == 0) {
            sheet_cell id = table_item_cell(&ask->reach->sheet, ask->wish[i].id);
            sheet_fail_quoting(call, SHEET_NUM, sheet_whole_argument(SHEET_NONE),
                               PHRASE(MSG_TABLE_NEVER_DROPS), &id);
            return;
        }
    }
}

const sheet_family table_family = {
    .prepare = prepare, .describe = describe, .explain = explain, .check = check, .spell = spell};
