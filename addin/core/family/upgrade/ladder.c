#include "core/family/upgrade/ladder.h"

#include <stdlib.h>

/* A chance that rises to within this of 1 is 1, as in a pity curve. */
static const double NEARLY_SURE = 1e-14;

int upgrade_compare(const void *left, const void *right) {
    const int64_t *a = left, *b = right;
    size_t i = 0;
    while (i + 1 < AT_COUNTERS && a[i] == b[i]) {
        i++;
    }
    return (a[i] > b[i]) - (a[i] < b[i]);
}

bool upgrade_is_planned(const upgrade_plan *plan, const int64_t *at) {
    return plan->count > 0 &&
           bsearch(at, plan->state, plan->count, sizeof *plan->state, upgrade_compare);
}

static double rise_after(const upgrade_level *level, int64_t stays) {
    double rise = level->step * (double)stays, most = level->cap - level->success;
    return rise < most ? rise : most > 0 ? most : 0;
}

bool upgrade_counts_stay(const upgrade_level *level, int64_t stays) {
    return level->sure > 0 || rise_after(level, stays + 1) > rise_after(level, stays);
}

upgrade_level upgrade_attempt(const upgrade_rules *rules, const int64_t *at, bool is_protected) {
    upgrade_level attempt = rules->level[at[AT_LEVEL]];
    double failing = attempt.down + attempt.destroy + attempt.stay;
    double rise = rise_after(&attempt, at[AT_STAYS]);
    if ((rules->mercy > 0 && (double)at[AT_DROPS] == rules->mercy) ||
        (attempt.sure > 0 && (double)at[AT_STAYS] == attempt.sure) ||
        (rise > 0 && failing - rise <= NEARLY_SURE * (attempt.success + failing))) {
        return (upgrade_level){.success = 1, .cost = attempt.cost};
    }
    double share = rise > 0 ? (failing - rise) / failing : 1;
    attempt.success += rise;
    attempt.stay = is_protected ? failing - rise : attempt.stay * share;
    attempt.down = is_protected ? 0 : attempt.down * share;
    attempt.destroy = is_protected ? 0 : attempt.destroy * share;
    attempt.cost += is_protected ? attempt.protect : 0;
    return attempt;
}

static void go_to(const upgrade_rules *rules, chain_finder *out, double weight, double cost,
                  size_t level, int64_t drops) {
    int64_t next[AT_COUNTERS + 1] = {(int64_t)level, rules->mercy > 0 ? drops : 0};
    chain_go(out, weight, cost, level < rules->to ? next : CHAIN_DONE);
}

void upgrade_moves(const upgrade_rules *rules, const int64_t *at, bool is_protected,
                   chain_finder *out) {
    size_t level = (size_t)at[AT_LEVEL];
    if (level == rules->to) {
        go_to(rules, out, 1, rules->replace, rules->restart, 0);
        return;
    }
    upgrade_level attempt = upgrade_attempt(rules, at, is_protected);
    bool counts = upgrade_counts_stay(&rules->level[level], at[AT_STAYS]);
    int64_t wreck[AT_COUNTERS + 1] = {(int64_t)rules->to};
    int64_t stayed[AT_COUNTERS + 1] = {at[AT_LEVEL], 0, at[AT_STAYS] + counts};
    go_to(rules, out, attempt.success, attempt.cost, level + 1, 0);
    go_to(rules, out, attempt.down, attempt.cost, attempt.down_to, at[AT_DROPS] + 1);
    chain_go(out, attempt.destroy, attempt.cost, wreck);
    chain_go(out, attempt.stay, attempt.cost, stayed);
}
