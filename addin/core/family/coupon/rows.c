#include "core/family/coupon/rows.h"

#include "core/base/random.h"
#include "core/numeric/compare.h"
#include "core/numeric/sum.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const double WORK_PER_ROW = 12, WORK_TO_SORT_A_GROUP = 200;

/* A row not placed within this many probes starts a group of its own, which costs only speed. */
enum { MOST_PROBES = 16 };

static size_t hash(double chance, double need) {
    uint64_t bits[2];
    memcpy(&bits[0], &chance, sizeof chance);
    memcpy(&bits[1], &need, sizeof need);
    uint64_t mixed = bits[0] ^ odds_rotate(bits[1], 29);
    return (size_t)((mixed ^ mixed >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

/* A slot holds 0, or one more than a group's index. */
static void add_row(coupon_rows *rows, uint32_t *slot, size_t slots, double chance, double need) {
    size_t start = hash(chance, need);
    for (size_t probe = 0; probe < MOST_PROBES; probe++) {
        uint32_t *here = &slot[(start + probe) & (slots - 1)];
        if (*here == 0) {
            *here = (uint32_t)rows->groups + 1;
            break;
        }
        odds_kind *group = &rows->group[*here - 1];
        if (group->chance == chance && group->need == need) {
            rows->repeated += ++group->count == 2;
            return;
        }
    }
    rows->group[rows->groups++] = (odds_kind){chance, need, 1};
    rows->rarest = chance < rows->rarest ? chance : rows->rarest;
    rows->most_need = need > rows->most_need ? need : rows->most_need;
}

odds_status coupon_group_rows(odds_job *job, const coupon_set *set, coupon_rows *out) {
    if (!odds_spend(job, WORK_PER_ROW * (double)set->rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    size_t slots = MOST_PROBES;
    while (slots < 3 * set->rows) {
        slots *= 2;
    }
    *out = (coupon_rows){.group = odds_alloc(job, set->rows + 1, sizeof *out->group),
                         .to_finish = (double)set->rows_to_finish,
                         .rarest = 1};
    uint32_t *slot = odds_alloc(job, slots, sizeof *slot);
    if (!out->group || !slot) {
        return ODDS_NO_MEMORY;
    }
    odds_sum nothing = {set->nothing, 0}, useful = {0};
    for (size_t row = 0; row < set->rows; row++) {
        if (set->missing[row] > 0 && set->chance[row] > 0) {
            add_row(out, slot, slots, set->chance[row], set->missing[row]);
            odds_sum_add(&useful, set->chance[row]);
            out->count++;
        } else {
            odds_sum_add(&nothing, set->chance[row]);
        }
    }
    odds_free(job, slot);
    out->nothing = dd_exact_sum(nothing.rounded, nothing.lost);
    out->group[out->groups].chance = out->nothing.hi;
    out->total = dd_add(out->nothing, dd_exact_sum(useful.rounded, useful.lost));
    return ODDS_OK;
}

static int by_need(const void *left, const void *right) {
    const odds_kind *a = left, *b = right;
    return odds_compare(a->need, b->need);
}

static double copies_in_first_rows(const odds_kind *group, double rows) {
    double copies = 0;
    for (; rows > 0; group++) {
        copies += group->need * (group->count < rows ? group->count : rows);
        rows -= group->count;
    }
    return copies;
}

odds_kind *coupon_sorted_groups(odds_job *job, const coupon_rows *rows,
                                int (*order)(const void *, const void *)) {
    odds_kind *sorted = odds_alloc(job, rows->groups, sizeof *sorted);
    if (sorted) {
        memcpy(sorted, rows->group, rows->groups * sizeof *sorted);
        qsort(sorted, rows->groups, sizeof *sorted, order);
    }
    return sorted;
}

odds_status coupon_fewest_rolls(odds_job *job, const coupon_rows *rows, double *rolls) {
    assert(rows->to_finish >= 1 && rows->to_finish <= rows->count);
    if (rows->to_finish == rows->count) {
        *rolls = copies_in_first_rows(rows->group, rows->to_finish);
        return ODDS_OK;
    }
    if (!odds_spend(job, WORK_TO_SORT_A_GROUP * (double)rows->groups)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_kind *sorted = coupon_sorted_groups(job, rows, by_need);
    if (!sorted) {
        return ODDS_NO_MEMORY;
    }
    *rolls = copies_in_first_rows(sorted, rows->to_finish);
    odds_free(job, sorted);
    return ODDS_OK;
}

/* Once a row is finished it can drop for ever, so only the first is ever promised. */
double coupon_most_rolls(const coupon_rows *rows) {
    if (rows->to_finish > 1 || rows->nothing.hi > 0) {
        return INFINITY;
    }
    double rolls = 1;
    for (size_t i = 0; i < rows->groups; i++) {
        rolls += (rows->group[i].need - 1) * rows->group[i].count;
    }
    return rolls;
}

/* A row near its need costs its terms at every tilt. */
double coupon_large_needs_work(const odds_kind *kind, size_t kinds, double rolls) {
    static const double LARGE_NEED = 32, WORK_PER_ROOT_NEED = 250;
    double roots = 0;
    for (const odds_kind *it = kind; it < kind + kinds; it++) {
        if (it->need > LARGE_NEED && fabs(it->chance * rolls - it->need) < 3 * sqrt(it->need)) {
            roots += sqrt(it->need);
        }
    }
    return WORK_PER_ROOT_NEED * roots;
}
