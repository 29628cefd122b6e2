#include "core/dist/hyper/hyper.h"
#include "sheet/body.h"

static bool read_table(sheet_call *call, hyper_table *table) {
    const sheet_arg *arg = call->arg;
    *table = (hyper_table){arg[HYPER_WANTED_DRAWN].number, arg[HYPER_OTHER_DRAWN].number,
                           arg[HYPER_WANTED_LEFT].number, arg[HYPER_OTHER_LEFT].number};
    return hyper_fits(*table) || sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                                            PHRASE(MSG_HYPER_DECK_TOO_LARGE, ODDS_MAX_COUNT));
}

static bool find_tails(sheet_call *call, hyper_table table, odds_tails *tails) {
    return sheet_check(call, hyper_tails(call->job, &table, tails));
}

bool fn_hyperexactly(sheet_call *call) {
    hyper_table table;
    double chance;
    return read_table(call, &table) &&
           sheet_check(call, hyper_exactly(call->job, &table, &chance)) &&
           sheet_give_number(call, chance);
}

bool fn_hyperatleast(sheet_call *call) {
    hyper_table table;
    odds_tails tails;
    return read_table(call, &table) && find_tails(call, table, &tails) &&
           sheet_give_number(call, tails.done);
}

bool fn_hyperatmost(sheet_call *call) {
    hyper_table table;
    odds_tails tails;
    return read_table(call, &table) && find_tails(call, hyper_mirror(table), &tails) &&
           sheet_give_number(call, tails.done);
}

/* Whether the counts would also do as hits, cards drawn, copies and deck. */
static bool suits_hypgeom_dist(hyper_table t) {
    return t.a <= t.b && t.a <= t.c && t.b < t.d && t.c < t.d && t.b + t.c - t.a <= t.d;
}

bool fn_hyperinfo(sheet_call *call) {
    hyper_table t;
    double exactly;
    odds_tails at_least, at_most;
    if (!read_table(call, &t) || !sheet_check(call, hyper_exactly(call->job, &t, &exactly)) ||
        !find_tails(call, t, &at_least) || !find_tails(call, hyper_mirror(t), &at_most)) {
        return false;
    }
    sheet_say(call,
              PHRASE(MSG_HYPER_TABLE, t.a + t.b + t.c + t.d, t.a + t.c, t.a + t.b, t.a, exactly));
    sheet_say(call, PHRASE(MSG_HYPER_TAILS, t.a, at_least.done, at_most.done));
    if (suits_hypgeom_dist(t)) {
        sheet_say(call, PHRASE(MSG_HYPER_NOTE_ORDER, t.d));
    }
    return sheet_give_said(call);
}
