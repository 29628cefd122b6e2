/* After a given number of rolls, the lone rows and the groups are independent. So the number of
 * rows unfinished is a sum of independent counts: 0 or 1 for a lone row, and for a group a count
 * that comes from one Cauchy sum or, where every digit of a far tail is wanted, from COUPON's tails
 * for each `any`. */
#include "core/family/loot/state.h"

#include "core/dist/binomial.h"
#include "core/family/coupon/coupon.h"
#include "core/family/loot/poisson_binomial.h"
#include "core/model/recall.h"

#include <assert.h>
#include <string.h>

static const double WORK_PER_CALL = 40, WORK_PER_ROW = 3;

/* Chances below e to the minus this, and so weights below this, are dropped on the way. */
static const double DEPTH = 740, ROUGH_DEPTH = 60;
static const double FAINT = 4e-322 * PMF_ONE, ROUGH_FAINT = 1e-26 * PMF_ONE;

/* The errors of unequal rows' tails mostly cancel, but those of equal rows add up. */
enum { MANY_EQUAL_ROWS = 16 };

odds_status loot_group_as_coupon(odds_job *job, const loot_group *group, size_t rows_to_finish,
                                 double rolls, bool among_others, odds_model *model) {
    double *chance = odds_alloc(job, 2 * group->rows, sizeof *chance);
    if (!chance) {
        return ODDS_NO_MEMORY;
    }
    double *missing = chance + group->rows;
    for (size_t i = 0; i < group->rows; i++) {
        chance[i] = group->row[i].chance;
        missing[i] = group->row[i].missing;
    }
    coupon_set set = {.chance = chance,
                      .missing = missing,
                      .rows = group->rows,
                      .nothing = group->nothing,
                      .rows_to_finish = rows_to_finish,
                      .rolls = rolls};
    odds_status status = (among_others ? coupon_prepare_closely : coupon_prepare)(job, &set, model);
    odds_free(job, chance);
    return status;
}

/* Chernoff's bound: P(hits <= mean - d) < exp(-d^2 / (2 mean)). */
static bool is_long_finished(const loot_row *row, double rolls, double faintest) {
    double mean = rolls * row->chance, spare = mean - row->missing;
    return spare > 0 && spare * (spare / mean) > 2 * faintest;
}

static odds_status find_lone_tails(loot_state *state, odds_job *job, double rolls, bool roughly) {
    /* A small chance found by subtraction would be far off in a count of many such rows. */
    double least_done = state->rows_to_finish < state->rows ? 0.2 : 0;
    double depth = roughly ? ROUGH_DEPTH : DEPTH;
    ODDS_PICK(job, loot_lone_tails)
    (state->lanes, roughly ? state->lone_rows : state->single_rows, rolls, depth, state->done,
     state->pending);
    odds_status status = ODDS_OK;
    for (size_t i = state->single_rows; i < state->lone_rows && status == ODDS_OK;) {
        const loot_row *row = &state->row[i];
        if (roughly && state->lanes.terms[i] > 0 && state->done[i] >= least_done) {
            status = odds_spend(job, state->lanes.terms[i++] / 2) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
            continue;
        }
        size_t equal = 1;
        while (i + equal < state->lone_rows && loot_rows_are_equal(row, row + equal)) {
            equal++;
        }
        odds_tails tails = {.done = 1, .pending = 0};
        if (!is_long_finished(row, rolls, depth)) {
            bool closely = equal >= MANY_EQUAL_ROWS && !roughly;
            status = (closely ? binomial_close_tails : binomial_tails)(
                job, row->missing, rolls, row->chance, row->miss, &tails);
        }
        for (size_t end = i + equal; i < end; i++) {
            state->done[i] = tails.done;
            state->pending[i] = tails.pending;
        }
    }
    return status;
}

static odds_status ask_coupon(loot_group *group, odds_job *job, int64_t spare, double rolls,
                              odds_tails *out) {
    if (!group->sparing &&
        !(group->sparing = odds_alloc(job, group->rows, sizeof *group->sparing))) {
        return ODDS_NO_MEMORY;
    }
    odds_model *kept = &group->sparing[spare], model = *kept;
    odds_status status =
        model.methods
            ? ODDS_OK
            : loot_group_as_coupon(job, group, group->rows - (size_t)spare, 1, true, &model);
    if (status != ODDS_OK) {
        return status;
    }
    *kept = model;
    return odds_tails_at(kept, job, rolls, out);
}

/* Each chance is a difference of the smaller tails. Its error is small beside that tail, which is
 * enough: any tail of the whole sum that holds this count holds all of those beyond it too, or else
 * all the bulk. Counts that would be lumped anyway are taken as one. */
static odds_status count_by_coupons(loot_group *group, odds_job *job, double rolls,
                                    const loot_count *count, odds_pmf *out) {
    int64_t rows = (int64_t)group->rows, room = count->spare - count->open.first;
    int64_t most = count->lumps && room < rows ? room + 1 : rows;
    int64_t least = count->lumps ? count->spare - pmf_last(count->open) - count->to_come : 0;
    *out = (odds_pmf){.weight = out->weight, .first = least < 0 ? 0 : least > most ? most : least};
    for (odds_tails before = {0, 1}, at; before.pending * PMF_ONE > count->faint; before = at) {
        at = (odds_tails){1, 0};
        int64_t spare = out->first + out->count;
        odds_status status = spare < most ? ask_coupon(group, job, spare, rolls, &at) : ODDS_OK;
        if (status != ODDS_OK) {
            return status;
        }
        double chance =
            at.done < before.pending ? at.done - before.done : before.pending - at.pending;
        out->weight[out->count++] = fmax(chance, 0) * PMF_ONE;
    }
    return ODDS_OK;
}

static odds_status add_group(loot_state *state, odds_job *job, size_t g, double rolls, bool roughly,
                             loot_count *count) {
    loot_group *group = &state->group[g];
    odds_status status =
        roughly ? ODDS_PICK(job, cauchy_count_unfinished)(job, &group->cauchy, rolls) : ODDS_OK;
    odds_pmf own = pmf_trim(group->cauchy.unfinished, ROUGH_FAINT / PMF_ONE);
    bool is_found = roughly && own.count > 0;
    count->to_come -= (int64_t)group->rows;
    if (status == ODDS_OK && !is_found) {
        own.weight = state->done;
        status = count_by_coupons(group, job, rolls, count, &own);
    }
    if (status != ODDS_OK) {
        return status;
    }
    odds_pmf sum = {g % 2 ? state->table : state->other, count->open.first + own.first,
                    count->open.count + own.count - 1, 0};
    assert(pmf_last(sum) <= (int64_t)state->rows);
    memset(sum.weight, 0, (size_t)sum.count * sizeof *sum.weight);
    if (!pmf_convolve(job, sum, count->open, own)) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (!is_found) {
        pmf_lower(sum, count->faint);
    }
    count->open = sum;
    loot_count_settle(count, 1);
    return ODDS_OK;
}

static odds_status count_unfinished(loot_state *state, odds_job *job, double rolls, bool roughly,
                                    loot_count *count) {
    odds_status status = odds_spend(job, WORK_PER_CALL + WORK_PER_ROW * (double)state->lone_rows)
                             ? find_lone_tails(state, job, rolls, roughly)
                             : ODDS_TOO_MUCH_WORK;
    if (status == ODDS_OK && !ODDS_PICK(job, loot_count_rows)(job, count, state->done,
                                                              state->pending, state->lone_rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    for (size_t g = 0; g < state->groups && status == ODDS_OK && count->open.count > 0; g++) {
        status = add_group(state, job, g, rolls, roughly, count);
    }
    return status;
}

/* A whole set's count is always lumped, and so is kept apart. */
odds_status loot_tails(loot_state *state, odds_job *job, double rolls, bool roughly,
                       odds_tails *out) {
    int64_t spare = (int64_t)(state->rows - state->rows_to_finish);
    odds_question question = {state->row, state->rows * sizeof *state->row, spare ? rolls : -rolls};
    odds_pmf known;
    bool is_kept = roughly && state->keeps_counts;
    if (is_kept && odds_recall(job, &question, &known)) {
        *out = odds_tails_in_proportion(pmf_tails(known, spare));
        return ODDS_OK;
    }
    loot_count count = {.open = {state->table, 0, 1, 0},
                        .spare = spare,
                        .to_come = (int64_t)state->rows,
                        .lumps = !is_kept || spare == 0,
                        .faint = roughly ? ROUGH_FAINT : FAINT};
    odds_status status = count_unfinished(state, job, rolls, roughly, &count);
    odds_tails open = pmf_tails(count.open, spare);
    double lumps[] = {odds_sum_value(count.done) + open.done,
                      odds_sum_value(count.pending) + open.pending};
    *out = odds_tails_in_proportion((odds_tails){lumps[0], lumps[1]});
    if (status == ODDS_OK && is_kept) {
        odds_remember(job, &question, spare ? &count.open : &(odds_pmf){lumps, 0, 2, 0});
    }
    return status;
}
