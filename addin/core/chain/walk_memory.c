#include "core/chain/walk.h"

#include "core/chain/delay_line.h"
#include "core/model/curve.h"
#include "core/numeric/search.h"

static const double WORK_PER_LEG = 3, WORK_PER_STATE = 3;

/* A line grows by a quarter at a time, so one that is still growing is this much too large. */
static const double USUAL_SLACK = 1.125;

enum { HALVINGS = 24 }; /* of ODDS_CURVE_LIMIT, down to a step */

/* `opens` is the step at which each line is first used; NULL stands for the start. */
static double bytes_after(const chain_paid *chain, const double *opens, double steps) {
    double slots = 2 * (double)chain_span_of(chain) * (double)chain->states;
    for (size_t state = 0; state < chain->states; state++) {
        double used = USUAL_SLACK * (steps - (opens ? opens[state] : 0));
        double full = chain_slots_of(chain, state);
        slots += used < 0 ? 0 : used < full ? used : full;
    }
    return slots * CHAIN_PARTS * sizeof(double) + steps * sizeof(odds_tails);
}

static bool open_sooner(const chain_paid *chain, size_t row, double leaving, double *opens) {
    bool is_sooner = false;
    for (size_t l = chain->first[row]; l < chain->first[row + 1]; l++) {
        if (leaving < opens[chain->leg[l].to]) {
            opens[chain->leg[l].to] = leaving;
            is_sooner = true;
        }
    }
    return is_sooner;
}

/* Bellman and Ford's passes, in turn up the states and down them. */
static odds_status find_openings(const chain_paid *chain, odds_job *job, double *opens) {
    for (size_t state = 0; state < chain->states; state++) {
        opens[state] = ODDS_CURVE_LIMIT;
    }
    open_sooner(chain, chain->states, 0, opens);
    for (bool improved = true, backward = true; improved; backward = !backward) {
        if (!odds_spend(job, WORK_PER_LEG * (double)chain->first[chain->states])) {
            return ODDS_TOO_MUCH_WORK;
        }
        improved = false;
        for (size_t i = 0; i < chain->states; i++) {
            size_t state = backward ? chain->states - 1 - i : i;
            improved |= open_sooner(chain, state, opens[state] + chain->steps[state], opens);
        }
    }
    return ODDS_OK;
}

odds_status chain_walk_reach(const chain_paid *chain, odds_job *job, double *steps) {
    double room = (double)(ODDS_MEMORY_LIMIT - job->bytes_held), too_far = ODDS_CURVE_LIMIT;
    *steps = too_far;
    if (bytes_after(chain, NULL, too_far) <= room) {
        return ODDS_OK;
    }
    if (!odds_spend(job, HALVINGS * WORK_PER_STATE * (double)chain->states)) {
        return ODDS_TOO_MUCH_WORK;
    }
    double *opens = odds_alloc(job, chain->states + 2, sizeof *opens);
    odds_status status = opens ? find_openings(chain, job, opens) : ODDS_NO_MEMORY;
    if (status == ODDS_OK && bytes_after(chain, opens, too_far) > room) {
        odds_search fits = {.fails = too_far, .holds = 0};
        while (odds_search_whole(&fits)) {
            odds_search_tell(&fits, bytes_after(chain, opens, fits.at) <= room);
        }
        *steps = fits.holds;
    }
    odds_free(job, opens);
    return status;
}
