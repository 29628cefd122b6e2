/* The SHARD family. */
#include "core/family/shard/shard.h"
#include "sheet/read/scale.h"

#include <math.h>

static shard_row row_of(const sheet_call *call, size_t row, double chance) {
    return (shard_row){.chance = chance,
                       .refund = sheet_at(&call->arg[SHARD_REFUND], row),
                       .price = sheet_at(&call->arg[SHARD_PRICE], row),
                       .owned = sheet_at(&call->arg[SHARD_HAVE], row) > 0};
}

/* The least and the most of some tokens. */
typedef struct {
    double least, most;
} token_range;

static void include(token_range *range, double tokens) {
    *range = (token_range){fmin(range->least, tokens), fmax(range->most, tokens)};
}

/* What INFO says of the table. */
typedef struct {
    double wanted, missing, only_sold;
    double owed, owed_for_sold;
    size_t first_only_sold;
    token_range refund, price;
} census;

static census take_census(const sheet_call *call) {
    census c = {.first_only_sold = SHEET_NONE, .refund = {INFINITY, 0}, .price = {INFINITY, 0}};
    for (size_t i = 0; i < call->rows; i++) {
        shard_row row = row_of(call, i, sheet_at(&call->arg[SHARD_RATES], i));
        c.wanted += row.price > 0;
        if (row.chance > 0) {
            include(&c.refund, row.refund);
        }
        if (row.price == 0 || row.owned) {
            continue;
        }
        include(&c.price, row.price);
        c.missing++;
        c.owed += row.price;
        if (row.chance == 0) {
            c.first_only_sold = c.only_sold++ > 0 ? c.first_only_sold : i;
            c.owed_for_sold += row.price;
        }
    }
    return c;
}

static bool prepare(sheet_call *call, odds_model *model) {
    double held = call->arg[SHARD_HELD].number, income = call->arg[SHARD_INCOME].number;
    if (call->has_old_model) {
        *model = call->model;
        return sheet_check(call, shard_aim_again(model, call->job, held, income));
    }
    sheet_chances chances;
    if (!sheet_exclusive_chances(call, SHARD_RATES, &call->arg[SHARD_TOTAL], &chances)) {
        return false;
    }
    shard_row *row = odds_alloc(call->job, call->rows, sizeof *row);
    if (!row) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    bool wants_any = false;
    for (size_t i = 0; i < call->rows; i++) {
        row[i] = row_of(call, i, chances.chance[i]);
        wants_any |= row[i].price > 0;
    }
    if (!wants_any) {
        return sheet_fail(call, SHEET_NUM, SHARD_PRICE, SHEET_NONE, PHRASE(MSG_SHARD_NONE_WANTED));
    }
    shard_rules rules = {
        .row = row, .rows = call->rows, .nothing = chances.nothing, .held = held, .income = income};
    odds_status status = shard_model(&rules, call->job, model);
    if (status == ODDS_OUT_OF_RANGE) {
        return sheet_fail(call, SHEET_NUM, SHARD_PRICE, SHEET_NONE, PHRASE(MSG_SHARD_TOO_DEAR));
    }
    return sheet_check(call, status);
}

static void say_range(sheet_call *call, token_range range, sheet_message one, sheet_message many) {
    if (range.least <= range.most) {
        sheet_say(call, PHRASE(range.least == range.most ? one : many, range.least, range.most));
    }
}

static void describe(sheet_call *call, const odds_model *model) {
    census c = take_census(call);
    const sheet_arg *rates = &call->arg[SHARD_RATES];
    sheet_fit fit;
    sheet_fit_rates(rates->entry ? rates->entry : &rates->number, call->rows,
                    &call->arg[SHARD_TOTAL], &fit);
    sheet_say(call, PHRASE(fit.nothing > 0 ? MSG_SHARD_TABLE : MSG_SHARD_FULL_TABLE,
                           (double)call->rows, fit.nothing));
    sheet_say(call, PHRASE(MSG_SHARD_MISSING, c.wanted, c.missing, c.owed));
    say_range(call, c.price, MSG_SHARD_ONE_PRICE, MSG_SHARD_PRICES);
    if (c.only_sold > 0) {
        sheet_say(call, PHRASE(MSG_SHARD_ONLY_SOLD, c.only_sold));
    }
    say_range(call, c.refund, MSG_SHARD_ONE_REFUND, MSG_SHARD_REFUNDS);
    sheet_say(call, PHRASE(MSG_SHARD_PURSE, call->arg[SHARD_HELD].number,
                           call->arg[SHARD_INCOME].number));
    sheet_say(call, PHRASE(model->worst > 0 ? MSG_SHARD_GOAL : MSG_SHARD_ALREADY_DONE));
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    (void)model;
    if (status == ODDS_NEVER) {
        census c = take_census(call);
        sheet_fail(call, SHEET_NUM, SHARD_RATES, c.first_only_sold,
                   PHRASE(MSG_SHARD_NEVER, c.owed_for_sold, call->arg[SHARD_HELD].number));
    } else if (status == ODDS_TOO_MUCH_WORK || status == ODDS_NO_MEMORY) {
        sheet_fail(call, SHEET_NUM, SHARD_PRICE, SHEET_NONE, PHRASE(MSG_SHARD_TOO_LARGE));
    }
}

const sheet_family shard_family = {.prepare = prepare, .describe = describe, .explain = explain};
