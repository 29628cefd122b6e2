/* The UPGRADE family. */
#include "core/family/upgrade/upgrade.h"
#include "sheet/functions/budget_words.h"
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

enum { SUCCESS, DOWN, DESTROY, RATES };
static const size_t RATE_SLOT[RATES] = {UPGRADE_SUCCESS, UPGRADE_DOWN, UPGRADE_DESTROY};

/* Blames a rate that is too large by itself, and otherwise their sum. */
static bool fail_level(sheet_call *call, size_t level, const double *rate, const sheet_fit *fit) {
    const sheet_arg *total = &call->arg[UPGRADE_TOTAL];
    for (size_t i = 0; i < RATES; i++) {
        sheet_fit alone;
        if (!sheet_fit_rates(&rate[i], 1, total, &alone)) {
            return sheet_fail_fit(call, RATE_SLOT[i], level, total, &alone);
        }
    }
    return sheet_fail(call, SHEET_NUM, UPGRADE_SUCCESS, level,
                      PHRASE(MSG_UPGRADE_LEVEL_OVER, (double)level, fit->sum, fit->whole));
}

static bool read_level(sheet_call *call, size_t level, upgrade_level *out) {
    double rate[RATES];
    for (size_t i = 0; i < RATES; i++) {
        rate[i] = sheet_at(&call->arg[RATE_SLOT[i]], level);
    }
    sheet_fit fit;
    if (!sheet_fit_rates(rate, RATES, &call->arg[UPGRADE_TOTAL], &fit)) {
        return fail_level(call, level, rate, &fit);
    }
    *out = (upgrade_level){.success = rate[SUCCESS],
                           .down = rate[DOWN],
                           .destroy = rate[DESTROY],
                           .stay = fit.nothing * fit.whole,
                           .cost = sheet_at(&call->arg[UPGRADE_COST], level),
                           .down_to = level > 0 ? level - 1 : 0};
    const sheet_arg *down_to = &call->arg[UPGRADE_DOWN_TO];
    return !down_to->given || isnan(sheet_at(down_to, level)) ||
           read_level_number(call, UPGRADE_DOWN_TO, level, &out->down_to);
}

static bool read_rules(sheet_call *call, upgrade_rules *rules) {
    upgrade_level *levels = odds_alloc(call->job, call->rows, sizeof *levels);
    *rules = (upgrade_rules){.level = levels,
                             .to = call->rows,
                             .replace = call->arg[UPGRADE_REPLACE].number,
                             .mercy = call->arg[UPGRADE_MERCY].number};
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

static bool prepare(sheet_call *call, odds_model *model) {
    upgrade_rules rules;
    if (!read_rules(call, &rules)) {
        return false;
    }
    if (rules.to > UPGRADE_MAX_LEVELS) {
        return sheet_fail(call, SHEET_NUM, UPGRADE_SUCCESS, SHEET_NONE,
                          PHRASE(MSG_UPGRADE_TOO_MANY_LEVELS, UPGRADE_MAX_LEVELS));
    }
    bool has_too_many = false;
    odds_status status = upgrade_prepare(&rules, call->job, model, &has_too_many);
    if (has_too_many) {
        return sheet_fail(call, SHEET_NUM, UPGRADE_MERCY, SHEET_NONE,
                          PHRASE(MSG_UPGRADE_TOO_MANY_STATES, CHAIN_MAX_STATES));
    }
    return sheet_check(call, status);
}

static double success_chance(const upgrade_level *level) {
    return level->success / (level->success + level->down + level->destroy + level->stay);
}

static void describe_ladder(sheet_call *call, const upgrade_rules *rules) {
    const upgrade_level *first = &rules->level[rules->from], *last = &rules->level[rules->to - 1];
    sheet_say(call, PHRASE(MSG_UPGRADE_CLIMB, (double)rules->from, (double)rules->to));
    sheet_say(call,
              PHRASE(MSG_UPGRADE_ATTEMPT, (double)rules->from, success_chance(first), first->cost));
    if (last != first) {
        sheet_say(call, PHRASE(MSG_UPGRADE_ATTEMPT, (double)rules->to - 1, success_chance(last),
                               last->cost));
    }
}

static void describe_setbacks(sheet_call *call, const upgrade_facts *facts) {
    const upgrade_rules *rules = &facts->rules;
    if (facts->can_drop) {
        bool is_listed = call->arg[UPGRADE_DOWN_TO].given;
        sheet_say(call, PHRASE(is_listed ? MSG_UPGRADE_DROPS_TO : MSG_UPGRADE_DROPS_ONE));
    }
    if (facts->can_drop && rules->mercy > 0) {
        sheet_say(call, PHRASE(MSG_UPGRADE_MERCY, rules->mercy));
    }
    if (facts->can_destroy) {
        sheet_say(call, PHRASE(MSG_UPGRADE_DESTROYS, rules->replace, (double)rules->restart));
    }
    if (!facts->can_drop && !facts->can_destroy) {
        sheet_say(call, PHRASE(MSG_UPGRADE_NO_SETBACKS));
    }
}

static void note_slips(sheet_call *call, const upgrade_facts *facts) {
    const upgrade_rules *rules = &facts->rules;
    if (!facts->can_drop && rules->mercy > 0) {
        sheet_say(call, PHRASE(MSG_UPGRADE_NOTE_IDLE_MERCY));
    }
    if (facts->drops_up != UPGRADE_NO_LEVEL) {
        sheet_say(call, PHRASE(MSG_UPGRADE_NOTE_DROPS_UP, (double)facts->drops_up,
                               (double)rules->level[facts->drops_up].down_to));
    }
    if (facts->can_destroy && rules->restart >= rules->to) {
        sheet_say(call, PHRASE(MSG_UPGRADE_NOTE_RESTART_DONE));
    }
}

static void describe(sheet_call *call, const odds_model *model) {
    upgrade_facts facts = upgrade_facts_of(model);
    const upgrade_rules *rules = &facts.rules;
    if (rules->from >= rules->to) {
        sheet_say(call, PHRASE(MSG_UPGRADE_ALREADY_DONE, (double)rules->from, (double)rules->to));
        return;
    }
    describe_ladder(call, rules);
    describe_setbacks(call, &facts);
    note_slips(call, &facts);
}

static void fail_fractional(sheet_call *call, const upgrade_rules *rules, size_t level) {
    if (level == rules->to) {
        sheet_fail(call, SHEET_NUM, UPGRADE_REPLACE, SHEET_NONE,
                   PHRASE(MSG_UPGRADE_FRACTIONAL_REPLACE, rules->replace));
    } else {
        sheet_fail(call, SHEET_NUM, UPGRADE_COST, level,
                   PHRASE(MSG_UPGRADE_FRACTIONAL, (double)level, rules->level[level].cost));
    }
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    upgrade_facts facts = upgrade_facts_of(model);
    if (status == ODDS_NEVER) {
        sheet_fail(call, SHEET_NUM, UPGRADE_SUCCESS, facts.stuck,
                   PHRASE(MSG_UPGRADE_NEVER, (double)facts.stuck));
    } else if (status == ODDS_FRACTIONAL_COST ||
               (status == ODDS_NO_WORST_CASE && facts.fractional != UPGRADE_NO_LEVEL)) {
        fail_fractional(call, &facts.rules, facts.fractional);
    } else {
        sheet_explain_budget(call, model, status, UPGRADE_COST, facts.steps);
    }
}

const sheet_family upgrade_family = {.prepare = prepare, .describe = describe, .explain = explain};
