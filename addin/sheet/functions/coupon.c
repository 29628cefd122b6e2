/* The COUPON family, COUPONOWNED and COUPONORDER. */
#include "core/family/coupon/coupon.h"
#include "sheet/functions/set_goal.h"
#include "sheet/read/scale.h"

static const set_slots SLOTS = {COUPON_RATES, COUPON_NEED, COUPON_HAVE, COUPON_ANY};

/* The table of orders has this many cells a side at most. */
enum { MOST_ORDER_ROWS = 1000 };

typedef struct {
    coupon_set set;
    set_goal goal;
} drop_table;

/* In the job's memory; NULL on failure. */
static const drop_table *read_table(sheet_call *call) {
    drop_table *table = odds_alloc(call->job, 1, sizeof *table);
    sheet_chances chances;
    if (!table) {
        sheet_fail_status(call, ODDS_NO_MEMORY);
        return NULL;
    }
    if (!sheet_exclusive_chances(call, COUPON_RATES, &call->arg[COUPON_TOTAL], &chances) ||
        !set_goal_read(call, SLOTS, &table->goal)) {
        return NULL;
    }
    table->set = (coupon_set){.chance = chances.chance,
                              .missing = table->goal.missing,
                              .rows = call->rows,
                              .nothing = chances.nothing,
                              .rows_to_finish = table->goal.rows_to_finish,
                              .rolls = call->arg[COUPON_ROLLS].number};
    return table;
}

static bool prepare(sheet_call *call, odds_model *model) {
    const drop_table *table = read_table(call);
    call->as_read = table;
    return table && sheet_check(call, coupon_prepare(call->job, &table->set, model));
}

static void describe(sheet_call *call, const odds_model *model) {
    (void)model;
    const drop_table *table = call->as_read;
    const coupon_set *set = &table->set;
    sheet_say(call, PHRASE(set->nothing > 0 ? MSG_COUPON_AT_MOST_ONE : MSG_COUPON_EXACTLY_ONE,
                           (double)set->rows, set->nothing));
    if (set->rolls > 1) {
        sheet_say(call, PHRASE(MSG_COUPON_ROLLS_A_TRY, set->rolls));
    }
    set_goal_describe(call, &table->goal, set->chance);
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    (void)model;
    const drop_table *table = call->as_read;
    if (status == ODDS_NEVER) {
        set_goal_explain_never(call, SLOTS, &table->goal, table->set.chance);
    }
}

static bool count(sheet_call *call, double tries, double *mean) {
    const drop_table *table = read_table(call);
    if (!table || !sheet_check(call, coupon_rows_finished(call->job, &table->set, tries, mean))) {
        return false;
    }
    *mean += (double)table->goal.finished;
    return true;
}

const sheet_family coupon_family = {
    .prepare = prepare, .describe = describe, .explain = explain, .count = count};

bool fn_couponowned(sheet_call *call) {
    double mean = 0;
    return count(call, call->arg[COUPON_WHOLE_TRIES].number, &mean) &&
           sheet_give_number(call, mean);
}

bool fn_couponorder(sheet_call *call) {
    size_t rows = call->rows;
    sheet_chances chances;
    if (!sheet_exclusive_chances(call, COUPON_RATES, &call->arg[COUPON_TOTAL], &chances)) {
        return false;
    }
    if (rows > MOST_ORDER_ROWS) {
        return sheet_fail(call, SHEET_NUM, COUPON_RATES, SHEET_NONE,
                          PHRASE(MSG_COUPON_ORDER_TOO_LONG, (double)rows, MOST_ORDER_ROWS));
    }
    double *table = odds_alloc(call->job, rows * rows, sizeof *table);
    return sheet_check(call, table ? coupon_order(call->job, chances.chance, rows, table)
                                   : ODDS_NO_MEMORY) &&
           sheet_give_numbers(call, table, rows, rows);
}
