#include "sheet/functions/upgrade_rules.h"

#include "sheet/read/scale.h"

#include <math.h>

/* A list of n entries has the levels 0 to n. */
static bool read_level_number(sheet_call *call, size_t slot, size_t entry, size_t *level) {
    double number = sheet_at(&call->arg[slot], entry), top = (double)call->rows;
    if (number > top) {
        return sheet_fail(call, SHEET_NUM, slot, entry, PHRASE(MSG_UPGRADE_NO_SUCH_LEVEL, top));
    }
    *level = (size_t)number;
    return true;
}

/* A rate that stands alone must be within the total by itself. A cap may be none. */
static bool check_alone(sheet_call *call, size_t slot, size_t level) {
    const sheet_arg *total = &call->arg[UPGRADE_TOTAL];
    double rate = sheet_at(&call->arg[slot], level);
    sheet_fit fit;
    return rate <= total->number || isinf(rate) || sheet_fit_rates(&rate, 1, total, &fit) ||
           sheet_fail_fit(call, slot, level, total, &fit);
}

static bool check_rates(sheet_call *call, size_t level) {
    static const size_t SLOTS[] = {UPGRADE_SUCCESS,   UPGRADE_DOWN,         UPGRADE_DESTROY,
                                   UPGRADE_FAIL_DOWN, UPGRADE_FAIL_DESTROY, UPGRADE_STEP,
                                   UPGRADE_CAP};
    for (size_t i = 0; i < sizeof SLOTS / sizeof *SLOTS; i++) {
        if (!check_alone(call, SLOTS[i], level)) {
            return false;
        }
    }
    double given_failure[] = {sheet_at(&call->arg[UPGRADE_FAIL_DOWN], level),
                              sheet_at(&call->arg[UPGRADE_FAIL_DESTROY], level)};
    sheet_fit fit;
    return given_failure[0] == 0 ||
           sheet_fit_rates(given_failure, 2, &call->arg[UPGRADE_TOTAL], &fit) ||
           sheet_fail(call, SHEET_NUM, UPGRADE_FAIL_DOWN, level,
                      PHRASE(MSG_UPGRADE_FAILURES_OVER, (double)level, (double)level + 1, fit.sum,
                             fit.whole));
}

/* A setback's rate per attempt, from whichever of its two names is given. */
static double setback(const sheet_call *call, size_t slot, size_t given_failure, size_t level) {
    double total = call->arg[UPGRADE_TOTAL].number;
    double failing = total - sheet_at(&call->arg[UPGRADE_SUCCESS], level);
    double share = sheet_at(&call->arg[given_failure], level) / total;
    return sheet_at(&call->arg[slot], level) + (failing > 0 ? failing * share : 0);
}

static bool read_level(sheet_call *call, size_t level, upgrade_level *out) {
    const sheet_arg *arg = call->arg;
    double rate[] = {sheet_at(&arg[UPGRADE_SUCCESS], level),
                     setback(call, UPGRADE_DOWN, UPGRADE_FAIL_DOWN, level),
                     setback(call, UPGRADE_DESTROY, UPGRADE_FAIL_DESTROY, level)};
    sheet_fit fit;
    if (!check_rates(call, level)) {
        return false;
    }
    if (!sheet_fit_rates(rate, sizeof rate / sizeof *rate, &arg[UPGRADE_TOTAL], &fit)) {
        return sheet_fail(
            call, SHEET_NUM, UPGRADE_SUCCESS, level,
            PHRASE(MSG_UPGRADE_LEVEL_OVER, (double)level, (double)level + 1, fit.sum, fit.whole));
    }
    double protect = arg[UPGRADE_PROTECT].given ? sheet_at(&arg[UPGRADE_PROTECT], level) : NAN;
    *out = (upgrade_level){.success = rate[0],
                           .down = rate[1],
                           .destroy = rate[2],
                           .stay = fit.nothing * fit.whole,
                           .cost = sheet_at(&arg[UPGRADE_COST], level),
                           .down_to = level > 0 ? level - 1 : 0,
                           .step = sheet_at(&arg[UPGRADE_STEP], level),
                           .cap = sheet_at(&arg[UPGRADE_CAP], level),
                           .sure = sheet_at(&arg[UPGRADE_SURE], level),
                           .sells_protection = !isnan(protect),
                           .protect = protect};
    return !arg[UPGRADE_DOWN_TO].given || isnan(sheet_at(&arg[UPGRADE_DOWN_TO], level)) ||
           read_level_number(call, UPGRADE_DOWN_TO, level, &out->down_to);
}

bool sheet_read_upgrade(sheet_call *call, upgrade_rules *rules) {
    upgrade_level *levels = odds_alloc(call->job, call->rows, sizeof *levels);
    *rules = (upgrade_rules){.level = levels,
                             .to = call->rows,
                             .replace = call->arg[UPGRADE_REPLACE].number,
                             .mercy = call->arg[UPGRADE_MERCY].number,
                             .unit = call->arg[UPGRADE_UNIT].number};
    if (!levels) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    for (size_t level = 0; level < call->rows; level++) {
        if (!read_level(call, level, &levels[level])) {
            return false;
        }
    }
    return read_level_number(call, UPGRADE_FROM, 0, &rules->from) &&
           (!call->arg[UPGRADE_TO].given || read_level_number(call, UPGRADE_TO, 0, &rules->to)) &&
           read_level_number(call, UPGRADE_RESTART, 0, &rules->restart);
}
