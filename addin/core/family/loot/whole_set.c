#include "core/family/loot/whole_set.h"

#include "core/dist/binomial.h"

/* Within these, neither a power of the odds nor a number of rolls that matters can overflow. */
static const double LEAST_CHANCE = 1e-200, LEAST_MISS = 1e-15;

/* Once the chance of no drop in the rolls to spare is e^-100, and a further e^-2 for each copy,
 * that of too few is below 1e-26. */
static const double AMPLE_EXPONENT = 100, AMPLE_EXPONENT_PER_COPY = 2;

/* exp turns the rounding of its argument into an error, so that argument is bounded at the mean. */
static const double MOST_EXPONENT = 64;

static const double WORK_PER_BATCH = 20, WORK_PER_ROW = 6, WORK_PER_COPY = 1.5;

bool loot_take_whole_set(const loot_state *state, loot_whole_set *set) {
    if (state->groups > 0 || state->rows_to_finish < state->rows ||
        state->rows > LOOT_MOST_BATCHED_ROWS) {
        return false;
    }
    set->rows = 0;
    set->rolls = state->rolls;
    set->work = WORK_PER_BATCH;
    for (const loot_row *row = state->row; row < state->row + state->rows; row++) {
        if (row->miss == 0) {
            continue; /* it is finished by the least number of tries */
        }
        if (row->chance < LEAST_CHANCE || row->miss < LEAST_MISS ||
            row->missing > LOOT_MOST_BATCHED_COPIES) {
            return false;
        }
        double log_miss = binomial_log_miss(row->chance, row->miss);
        if (row->missing / row->chance * -log_miss > MOST_EXPONENT) {
            return false;
        }
        double ample = AMPLE_EXPONENT + AMPLE_EXPONENT_PER_COPY * row->missing;
        set->row[set->rows++] = (loot_batched_row){.log_miss = log_miss,
                                                   .odds = row->chance / row->miss,
                                                   .ample_rolls = row->missing - ample / log_miss,
                                                   .missing = (int)row->missing};
        set->work += WORK_PER_ROW + WORK_PER_COPY * row->missing;
    }
    return true;
}

odds_status loot_whole_set_batch(const void *set, odds_job *job, const double *tries,
                                 double *pending) {
    if (!odds_spend(job, ((const loot_whole_set *)set)->work)) {
        return ODDS_TOO_MUCH_WORK;
    }
    ODDS_PICK(job, loot_whole_set_pending)(set, tries, pending);
    return ODDS_OK;
}
