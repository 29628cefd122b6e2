/* The DROP family and DROPRATE. */
#include "core/family/drop/drop.h"
#include "sheet/read/scale.h"

/* An item as it was read. Without `min` and `max`, a drop is a stack of 1. */
typedef struct {
    drop_item item;
    double min, max;
    bool has_stacks;
} stacked_item;

static bool read_item(sheet_call *call, stacked_item *out) {
    const sheet_arg *total = &call->arg[DROP_TOTAL], *min = &call->arg[DROP_MIN],
                    *max = &call->arg[DROP_MAX];
    double rate = call->arg[DROP_RATE].number;
    sheet_fit fit;
    if (!sheet_fit_rates(&rate, 1, total, &fit)) {
        sheet_fail_fit(call, DROP_RATE, SHEET_NONE, total, &fit);
        return false;
    }
    *out = (stacked_item){
        {rate / fit.whole, fit.nothing, call->arg[DROP_NEED].number, call->arg[DROP_ROLLS].number},
        min->given   ? min->number
        : max->given ? max->number
                     : 1,
        max->given   ? max->number
        : min->given ? min->number
                     : 1,
        min->given || max->given};
    return out->min <= out->max || sheet_fail(call, SHEET_NUM, DROP_MAX, SHEET_NONE,
                                              PHRASE(MSG_DROP_MAX_BELOW_MIN, out->min));
}

static bool check(sheet_call *call) {
    stacked_item read;
    return read_item(call, &read);
}

static bool prepare(sheet_call *call, odds_model *model) {
    stacked_item read;
    if (!read_item(call, &read)) {
        return false;
    }
    odds_status status = drop_stacks(call->job, read.item, read.min, read.max, model);
    return status == ODDS_TOO_MUCH_WORK && read.has_stacks
               ? sheet_fail(call, SHEET_NUM, DROP_NEED, SHEET_NONE, PHRASE(MSG_DROP_TOO_MANY_UNITS))
               : sheet_check(call, status);
}

static void describe(sheet_call *call, const odds_model *model) {
    (void)model;
    stacked_item read;
    if (!read_item(call, &read)) {
        return;
    }
    drop_item item = read.item;
    sheet_say(call, PHRASE(item.rolls == 1 ? MSG_DROP_ONE_ROLL : MSG_DROP_MANY_ROLLS, item.chance,
                           item.rolls));
    if (read.has_stacks) {
        sheet_say(call, PHRASE(read.min < read.max ? MSG_DROP_STACKS : MSG_DROP_EQUAL_STACKS,
                               read.min, read.max));
    }
    sheet_say(call, PHRASE(item.need > 0 ? MSG_DROP_GOAL : MSG_DROP_NO_GOAL, item.need));
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    (void)model;
    stacked_item read;
    if (status == ODDS_NEVER && read_item(call, &read)) {
        size_t size = call->arg[DROP_MAX].given ? DROP_MAX : DROP_MIN;
        sheet_fail(call, SHEET_NUM, read.max > 0 ? DROP_RATE : size, SHEET_NONE,
                   PHRASE(read.max > 0 ? MSG_DROP_NEVER : MSG_DROP_EMPTY_STACKS));
    }
}

static bool count(sheet_call *call, double tries, double *mean) {
    stacked_item read;
    if (!read_item(call, &read)) {
        return false;
    }
    *mean = tries * (read.item.rolls * read.item.chance * ((read.min + read.max) / 2));
    return true;
}

const sheet_family drop_family = {
    .prepare = prepare, .describe = describe, .explain = explain, .count = count, .check = check};

bool fn_droprate(sheet_call *call) {
    double need = call->arg[DROP_NEED].number, chance = 0;
    double rolls = call->arg[DROP_WHOLE_TRIES].number * call->arg[DROP_ROLLS].number;
    if (need == 0) {
        return sheet_fail(call, SHEET_NUM, DROP_NEED, SHEET_NONE, PHRASE(MSG_DROP_NO_RATE));
    }
    odds_status status =
        drop_rate_for(call->job, call->arg[COMMON_CHANCE].number, need, rolls, &chance);
    if (status == ODDS_UNREACHABLE) {
        return sheet_fail(call, SHEET_NUM, DROP_WHOLE_TRIES, SHEET_NONE,
                          PHRASE(MSG_DROP_TOO_FEW_ROLLS, rolls, need));
    }
    if (status == ODDS_OUT_OF_RANGE) {
        return sheet_fail(call, SHEET_NUM, COMMON_CHANCE, SHEET_NONE,
                          PHRASE(MSG_DROP_SHARE_TOO_SMALL));
    }
    return sheet_check(call, status) && sheet_give_number(call, chance);
}
