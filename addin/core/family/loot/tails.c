/* After a given number of rolls, the lone rows and the groups are independent. So the number of
 * rows finished is a sum of independent counts: 0 or 1 for a lone row, and for a group a count
 * whose tails are those of COUPON with each `any`. */
#include "core/family/loot/state.h"

#include "core/dist/binomial.h"
#include "core/family/coupon/coupon.h"
#include "core/family/loot/circle.h"
#include "core/family/loot/tally.h"

#include <math.h>

static const double WORK_PER_CALL = 40, WORK_PER_ROW = 3, WORK_PER_GROUP = 40, WORK_PER_PRODUCT = 1;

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

static bool are_equal(const loot_row *a, const loot_row *b) {
    return a->chance == b->chance && a->miss == b->miss && a->missing == b->missing;
}

static odds_status find_lone_tails(loot_state *state, odds_job *job, double rolls,
                                   const loot_accuracy *accuracy) {
    ODDS_PICK(job, loot_single_tails)
    (state->log_miss, state->single_rows, rolls, accuracy->faintest, state->done, state->pending);
    odds_status status = ODDS_OK;
    for (size_t i = state->single_rows; i < state->lone_rows && status == ODDS_OK;) {
        const loot_row *row = &state->row[i];
        size_t equal = 1;
        while (i + equal < state->lone_rows && are_equal(row, row + equal)) {
            equal++;
        }
        odds_tails tails = {.done = 1, .pending = 0};
        if (!is_long_finished(row, rolls, accuracy->faintest)) {
            bool closely = equal >= MANY_EQUAL_ROWS && !accuracy->absolute;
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

/* One group's count of finished rows. Entry j of the tails is for finishing j of them. */
typedef struct {
    loot_group *group;
    double rolls;
    size_t fewest, most; /* counts beyond these are taken as these */
    double *done, *pending;
} group_count;

static odds_status ask_group(group_count *count, odds_job *job, size_t finished) {
    loot_group *group = count->group;
    if (!group->finishing &&
        !(group->finishing = odds_alloc(job, group->rows, sizeof *group->finishing))) {
        return ODDS_NO_MEMORY;
    }
    odds_model *kept = &group->finishing[finished - 1], model = *kept;
    odds_status status =
        model.methods ? ODDS_OK : loot_group_as_coupon(job, group, finished, 1, true, &model);
    if (status != ODDS_OK) {
        return status;
    }
    *kept = model;
    odds_tails tails = {0, 0};
    status = odds_tails_at(kept, job, count->rolls, &tails);
    count->done[finished] = tails.done;
    count->pending[finished] = tails.pending;
    return status;
}

/* Where to start asking: the mean number of rows finished. */
static odds_status find_likely_count(const group_count *count, odds_job *job, size_t *likely) {
    double mean = 0;
    for (size_t i = 0; i < count->group->rows && count->most > count->fewest + 1; i++) {
        const loot_row *row = &count->group->row[i];
        odds_tails tails;
        if (binomial_tails(job, row->missing, count->rolls, row->chance, 1 - row->chance, &tails) !=
            ODDS_OK) {
            return ODDS_TOO_MUCH_WORK;
        }
        mean += tails.done;
    }
    *likely = (size_t)fmin(fmax(ceil(mean), (double)count->fewest + 1), (double)count->most);
    return ODDS_OK;
}

/* Works outward from the likely count until the tails fade, and narrows the count to there. */
static odds_status find_group_tails(group_count *count, odds_job *job, double faint) {
    size_t likely = 0;
    odds_status status = find_likely_count(count, job, &likely);
    for (size_t j = likely; status == ODDS_OK && j <= count->most; j++) {
        status = ask_group(count, job, j);
        count->most = count->done[j] <= faint ? j : count->most;
    }
    for (size_t j = likely; status == ODDS_OK && j > count->fewest; j--) {
        status = j < likely ? ask_group(count, job, j) : ODDS_OK;
        count->fewest = count->pending[j] <= faint ? j - 1 : count->fewest;
    }
    count->done[count->fewest] = count->pending[count->most + 1] = 1;
    count->pending[count->fewest] = count->done[count->most + 1] = 0;
    return status;
}

/* A difference of the smaller tails. Its error is small beside that tail, which is enough: any tail
 * of the whole sum that holds this count holds all of those beyond it too, or else all the bulk. */
static double chance_of_count(const group_count *count, size_t j) {
    double chance = count->done[j] < count->pending[j + 1]
                        ? count->done[j] - count->done[j + 1]
                        : count->pending[j + 1] - count->pending[j];
    return chance > 0 ? chance : 0;
}

/* Adds a count that is `least` + i with chance[i]. Goes from the top down, in place. */
static bool tally_count(odds_job *job, loot_tally *tally, const double *chance, size_t chances,
                        size_t least) {
    size_t entries = tally->end - tally->low;
    double drag = 0;
    for (size_t i = 0; i < chances; i++) {
        drag += tally_drag(chance[i]);
    }
    if (!odds_spend(job, WORK_PER_GROUP + WORK_PER_PRODUCT * drag * (double)entries)) {
        return false;
    }
    double *first = tally->at + tally->low;
    for (size_t c = entries + chances - 1; c-- > 0;) {
        double sum = 0;
        for (size_t i = c < entries ? 0 : c - entries + 1; i < chances && i <= c; i++) {
            sum += chance[i] * first[c - i];
        }
        first[c + least] = sum;
    }
    tally->low += least;
    tally->end += least + chances - 1;
    tally_trim(tally);
    return true;
}

static odds_status count_by_coupons(loot_state *state, odds_job *job, loot_group *group,
                                    double rolls, double faint, loot_counts *counts) {
    /* With too few here the others cannot make it up, and more than enough changes nothing. */
    size_t others = state->rows - group->rows, goal = state->rows_to_finish;
    group_count count = {.group = group,
                         .rolls = rolls,
                         .fewest = goal > others ? goal - others - 1 : 0,
                         .most = goal < group->rows ? goal : group->rows,
                         .done = state->done,
                         .pending = state->pending};
    odds_status status = find_group_tails(&count, job, faint);
    counts->finished = count.fewest;
    counts->open = count.most - count.fewest;
    for (size_t j = 0; j <= counts->open && status == ODDS_OK; j++) {
        counts->chance[j] = chance_of_count(&count, count.fewest + j);
    }
    return status;
}

static odds_status count_group(loot_state *state, odds_job *job, loot_group *group, double rolls,
                               const loot_accuracy *accuracy, loot_counts *counts) {
    double faint = accuracy->least / TALLY_ONE;
    *counts = (loot_counts){.chance = state->exactly};
    odds_status status =
        accuracy->absolute ? loot_count_on_circle(group, job, rolls, faint, counts) : ODDS_OK;
    return status != ODDS_OK || counts->found
               ? status
               : count_by_coupons(state, job, group, rolls, faint, counts);
}

static odds_status tally_group(odds_job *job, const loot_group *group, loot_counts counts,
                               bool counts_finished, loot_tally *tally) {
    for (size_t j = 0; !counts_finished && j < counts.open - j; j++) {
        double chance = counts.chance[j];
        counts.chance[j] = counts.chance[counts.open - j];
        counts.chance[counts.open - j] = chance;
    }
    size_t least = counts_finished ? counts.finished : group->rows - counts.finished - counts.open;
    return tally_count(job, tally, counts.chance, counts.open + 1, least) ? ODDS_OK
                                                                          : ODDS_TOO_MUCH_WORK;
}

static odds_tails read_tally(const loot_tally *tally, bool counts_finished) {
    odds_sum left = {0};
    for (size_t c = tally->low; c < tally->end; c++) {
        odds_sum_add(&left, tally->at[c]);
    }
    double reached = odds_sum_value(tally->reached) / TALLY_ONE;
    double short_of = odds_sum_value(left) * (1 - tally->surplus) / TALLY_ONE;
    if (reached < short_of) {
        short_of = 1 - reached;
    } else {
        reached = 1 - short_of;
    }
    return counts_finished ? (odds_tails){reached, short_of} : (odds_tails){short_of, reached};
}

odds_status loot_tails(loot_state *state, odds_job *job, double rolls,
                       const loot_accuracy *accuracy, odds_tails *out) {
    if (!odds_spend(job, WORK_PER_CALL + WORK_PER_ROW * (double)state->lone_rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    /* Whichever table is shorter: for a whole set, it is the one entry "no row unfinished". */
    size_t too_many_unfinished = state->rows - state->rows_to_finish + 1;
    bool counts_finished = state->rows_to_finish < too_many_unfinished;
    loot_tally tally = {.at = state->table,
                        .end = 1,
                        .goal = counts_finished ? state->rows_to_finish : too_many_unfinished,
                        .least = accuracy->least};
    tally.at[0] = TALLY_ONE;

    odds_status status = find_lone_tails(state, job, rolls, accuracy);
    const double *adds = counts_finished ? state->done : state->pending;
    const double *stays = counts_finished ? state->pending : state->done;
    if (status == ODDS_OK &&
        !ODDS_PICK(job, loot_tally_rows)(job, &tally, adds, stays, state->lone_rows)) {
        status = ODDS_TOO_MUCH_WORK;
    }
    for (size_t g = 0; g < state->groups && status == ODDS_OK && tally.low < tally.end; g++) {
        loot_counts counts;
        status = count_group(state, job, &state->group[g], rolls, accuracy, &counts);
        if (status == ODDS_OK) {
            status = tally_group(job, &state->group[g], counts, counts_finished, &tally);
        }
    }
    *out = read_tally(&tally, counts_finished);
    return status;
}
