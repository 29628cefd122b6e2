/* The distribution after very many pulls of a short curve: x P^n, for the matrix P of one pull (the
 * Chapman-Kolmogorov equation). Sparks only lower the layer that x starts in. */
#include "core/family/pity/methods.h"

#include <assert.h>

static size_t index_of(const pity_banner *banner, size_t missing, size_t state, size_t age) {
    return missing == 0 ? ODDS_POWERS_DONE
                        : 1 + ((missing - 1) * banner->states + state) * banner->ages + age;
}

static odds_powers *new_powers(const pity_banner *banner, odds_job *job) {
    odds_powers *powers = odds_powers_new(job, (size_t)pity_chain_size(banner));
    if (powers) {
        size_t start = index_of(banner, (size_t)banner->copies, 0, banner->pity);
        odds_powers_start(powers)[start] = ODDS_ONE;
    }
    return powers;
}

static odds_powers *one_pull(const pity_banner *banner, odds_job *job) {
    odds_powers *powers = new_powers(banner, job);
    for (size_t here = 1; powers && (double)here < pity_chain_size(banner); here++) {
        size_t node = (here - 1) / banner->ages, age = (here - 1) % banner->ages;
        size_t missing = node / banner->states + 1, s = node % banner->states;
        const pity_node *state = &banner->state[s];
        double *row = odds_powers_row(powers, 0, here), hit = banner->rate[age] * ODDS_ONE;
        row[age + 1 < banner->ages ? here + 1 : here] += banner->miss[age] * ODDS_ONE;
        row[index_of(banner, missing, state->after_loss, 0)] += hit * (1 - state->chance);
        row[index_of(banner, missing - 1, state->after_win, 0)] += hit * state->chance;
    }
    return powers;
}

/* Writes the row of P^`pulls` for the place `from`. */
static odds_status advance(odds_powers *powers, odds_job *job, size_t from, double pulls,
                           double *row) {
    assert(pulls >= 1);
    size_t width = odds_powers_width(powers);
    double *before = odds_alloc(job, width, sizeof *before);
    odds_status status = before ? odds_powers_reach(powers, job, ilogb(pulls)) : ODDS_NO_MEMORY;
    row[from] = ODDS_ONE;
    while (status == ODDS_OK && pulls > 0) {
        memcpy(before, row, width * sizeof *row);
        status = odds_powers_times(powers, job, before, ilogb(pulls), row);
        pulls -= ldexp(1, ilogb(pulls));
    }
    odds_free(job, before);
    return status;
}

odds_status pity_tails_by_powers(odds_powers **powers, const pity_banner *banner, odds_job *job,
                                 double pulls, double wins, odds_tails *out) {
    *powers = *powers ? *powers : one_pull(banner, job);
    if (*powers && wins == banner->copies) {
        return odds_powers_tails(*powers, job, pulls, &out->done, &out->pending);
    }
    double *row = *powers ? odds_alloc(job, odds_powers_width(*powers), sizeof *row) : NULL;
    if (!row) {
        return ODDS_NO_MEMORY;
    }
    odds_status status =
        advance(*powers, job, index_of(banner, (size_t)wins, 0, banner->pity), pulls, row);
    odds_sum pending = {0};
    for (size_t i = ODDS_POWERS_DONE + 1; i < odds_powers_width(*powers); i++) {
        odds_sum_add(&pending, row[i]);
    }
    *out = pity_tails_of(row[ODDS_POWERS_DONE], odds_sum_value(pending));
    odds_free(job, row);
    return status;
}

odds_status pity_batch_powers(const pity_banner *banner, odds_job *job, odds_powers **out) {
    odds_powers *by_pull = one_pull(banner, job);
    *out = by_pull ? new_powers(banner, job) : NULL;
    odds_status status = *out ? ODDS_OK : ODDS_NO_MEMORY;
    for (size_t i = 1; status == ODDS_OK && (double)i < pity_chain_size(banner); i++) {
        status = advance(by_pull, job, i, banner->batch, odds_powers_row(*out, 0, i));
    }
    return status;
}
