/* The UPGRADE family. */
#include "core/numeric/whole.h"
#include "sheet/body.h"
#include "sheet/functions/budget_words.h"
#include "sheet/functions/upgrade_rules.h"
#include "sheet/model/part.h"
#include "sheet/model/prepare.h"

#include <math.h>

/* A mercy that comes due for fewer players than this is worth a note. */
static const double IDLE_MERCY = 1e-6;

/* The name that makes the most states: the longest count of drops, or of stays. */
static size_t longest_count(const upgrade_rules *rules) {
    size_t slot = UPGRADE_MERCY;
    double longest = rules->mercy;
    for (const upgrade_level *at = rules->level; at < rules->level + rules->to; at++) {
        double most = fmin(at->cap - at->success, at->down + at->destroy + at->stay);
        double stays = at->sure > 0 ? at->sure : at->step > 0 ? most / at->step : 0;
        slot = stays <= longest ? slot : at->sure > 0 ? UPGRADE_SURE : UPGRADE_STEP;
        longest = fmax(longest, stays);
    }
    return slot;
}

static bool prepare(sheet_call *call, odds_model *model) {
    upgrade_rules rules;
    if (!sheet_read_upgrade(call, &rules)) {
        return false;
    }
    if (rules.to > UPGRADE_MAX_LEVELS) {
        return sheet_fail(call, SHEET_NUM, UPGRADE_SUCCESS, SHEET_NONE,
                          PHRASE(MSG_UPGRADE_TOO_MANY_LEVELS, UPGRADE_MAX_LEVELS));
    }
    bool has_too_many = false;
    odds_status status = upgrade_prepare(&rules, call->job, model, &has_too_many);
    if (has_too_many) {
        size_t slot = longest_count(&rules);
        sheet_message why =
            slot == UPGRADE_MERCY ? MSG_UPGRADE_TOO_MANY_DROPS : MSG_UPGRADE_TOO_MANY_STAYS;
        return sheet_fail(call, SHEET_NUM, slot, SHEET_NONE, PHRASE(why, CHAIN_MAX_STATES));
    }
    return sheet_check(call, status);
}

static void describe_attempt(sheet_call *call, const upgrade_rules *rules, size_t level) {
    const upgrade_level *at = &rules->level[level];
    double whole = at->success + at->down + at->destroy + at->stay;
    sheet_say(call, PHRASE(MSG_UPGRADE_ATTEMPT, (double)level, (double)level + 1,
                           at->success / whole, at->cost));
}

/* By the highest level that has each. */
static void describe_rise(sheet_call *call, const upgrade_rules *rules) {
    size_t rises = rules->to, is_sure = rules->to;
    for (size_t level = 0; level < rules->to; level++) {
        const upgrade_level *at = &rules->level[level];
        rises = at->step > 0 && at->cap > at->success ? level : rises;
        is_sure = at->sure > 0 ? level : is_sure;
    }
    if (rises < rules->to) {
        const upgrade_level *at = &rules->level[rises];
        double whole = at->success + at->down + at->destroy + at->stay;
        sheet_say(call, PHRASE(MSG_UPGRADE_RISES, (double)rises, (double)rises + 1,
                               at->step / whole, fmin(at->cap / whole, 1)));
    }
    if (is_sure < rules->to) {
        sheet_say(call, PHRASE(MSG_UPGRADE_SURE, (double)is_sure, (double)is_sure + 1,
                               rules->level[is_sure].sure));
    }
}

static void describe_protection(sheet_call *call, const odds_model *model,
                                const upgrade_facts *facts) {
    double levels = 0, lowest = 0;
    for (size_t level = facts->rules.to; level-- > 0;) {
        levels += upgrade_protects(model, level);
        lowest = upgrade_protects(model, level) ? (double)level : lowest;
    }
    sheet_message what = !facts->is_protected ? MSG_UPGRADE_NEVER_PROTECTS
                         : levels > 0         ? MSG_UPGRADE_PROTECTS
                                              : MSG_UPGRADE_PROTECTS_LATER;
    sheet_say(call, PHRASE(what, levels, lowest, lowest + 1));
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

static void note_slips(sheet_call *call, const odds_model *model, const upgrade_facts *facts) {
    const upgrade_rules *rules = &facts->rules;
    double mercies = 0;
    if (facts->can_drop && rules->mercy > 0 &&
        upgrade_mercies(model, call->job, &mercies) == ODDS_OK && mercies < IDLE_MERCY) {
        sheet_say(call, PHRASE(MSG_UPGRADE_NOTE_LONG_MERCY, rules->mercy));
    }
    if (!facts->can_rise && (call->arg[UPGRADE_STEP].given || call->arg[UPGRADE_SURE].given)) {
        sheet_say(call, PHRASE(MSG_UPGRADE_NOTE_IDLE_RISE));
    }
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
    sheet_say(call, PHRASE(MSG_UPGRADE_CLIMB, (double)rules->from, (double)rules->to));
    describe_attempt(call, rules, rules->from);
    if (rules->from + 1 < rules->to) {
        describe_attempt(call, rules, rules->to - 1);
    }
    describe_setbacks(call, &facts);
    describe_rise(call, rules);
    if (call->arg[UPGRADE_PROTECT].given) {
        describe_protection(call, model, &facts);
    }
    sheet_describe_unit(call, model);
    note_slips(call, model, &facts);
}

static void fail_fractional(sheet_call *call, const upgrade_rules *rules, size_t level) {
    if (level == rules->to) {
        sheet_fail(call, SHEET_NUM, UPGRADE_REPLACE, SHEET_NONE,
                   PHRASE(MSG_UPGRADE_FRACTIONAL_REPLACE, rules->replace));
    } else {
        const upgrade_level *at = &rules->level[level];
        bool is_protect = odds_snap(at->cost) == floor(odds_snap(at->cost));
        sheet_fail(call, SHEET_NUM, is_protect ? UPGRADE_PROTECT : UPGRADE_COST, level,
                   PHRASE(MSG_UPGRADE_FRACTIONAL, (double)level, (double)level + 1,
                          at->cost + (is_protect ? at->protect : 0)));
    }
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    upgrade_facts facts = upgrade_facts_of(model);
    if (status == ODDS_NEVER) {
        sheet_fail(call, SHEET_NUM, UPGRADE_SUCCESS, facts.stuck,
                   PHRASE(MSG_UPGRADE_NEVER, (double)facts.stuck, (double)facts.stuck + 1));
    } else if (status == ODDS_FRACTIONAL_COST ||
               (status == ODDS_NO_WORST_CASE && facts.fractional != UPGRADE_NO_LEVEL)) {
        fail_fractional(call, &facts.rules, facts.fractional);
    } else {
        sheet_explain_budget(call, model, status, UPGRADE_COST, facts.steps);
    }
}

static bool count(sheet_call *call, double tries, double *mean) {
    return sheet_prepare(call) &&
           sheet_check_model(call, upgrade_highest_level(&call->model, call->job, tries, mean));
}

const sheet_family upgrade_family = {
    .prepare = prepare, .describe = describe, .explain = explain, .count = count};

static bool give_plan(sheet_call *call) {
    if (!sheet_prepare(call)) {
        return false;
    }
    size_t levels = upgrade_facts_of(&call->model).rules.to;
    double *plan = odds_alloc(call->job, levels, sizeof *plan);
    for (size_t level = 0; plan && level < levels; level++) {
        plan[level] = upgrade_protects(&call->model, level);
    }
    return plan ? sheet_give_numbers(call, plan, levels, 1)
                : sheet_fail_status(call, ODDS_NO_MEMORY);
}

bool fn_upgradeplan(sheet_call *call) {
    return sheet_ask_model(call, &upgrade_family, give_plan);
}
