/* The DROP family and DROPRATE. */
#include "core/family/drop/drop.h"
#include "sheet/read/scale.h"

static bool prepare(sheet_call *call, odds_model *model) {
    const sheet_arg *total = &call->arg[DROP_TOTAL];
    double rate = call->arg[DROP_RATE].number;
    sheet_fit fit;
    if (!sheet_fit_rates(&rate, 1, total, &fit)) {
        return sheet_fail_fit(call, DROP_RATE, SHEET_NONE, total, &fit);
    }
    drop_item *item = odds_alloc(call->job, 1, sizeof *item);
    if (!item) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    *item = (drop_item){.chance = rate / fit.whole,
                        .miss = fit.nothing,
                        .need = call->arg[DROP_NEED].number,
                        .rolls = call->arg[DROP_ROLLS].number};
    *model = drop_model(item);
    return true;
}

static void describe(sheet_call *call, const odds_model *model) {
    const drop_item *item = model->state;
    if (item->rolls == 1) {
        sheet_say(call, PHRASE(MSG_DROP_ONE_ROLL, item->chance));
    } else {
        sheet_say(call, PHRASE(MSG_DROP_MANY_ROLLS, item->chance, item->rolls));
    }
    sheet_say(call, PHRASE(item->need > 0 ? MSG_DROP_GOAL : MSG_DROP_NO_GOAL, item->need));
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    (void)model;
    if (status == ODDS_NEVER) {
        sheet_fail(call, SHEET_NUM, DROP_RATE, SHEET_NONE, PHRASE(MSG_DROP_NEVER));
    }
}

const sheet_family drop_family = {.prepare = prepare, .describe = describe, .explain = explain};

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
