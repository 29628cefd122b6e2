/* The one interface of all families: a model of T, the tries (or the cost) until done. */
#ifndef LOOTODDS_CORE_MODEL_MODEL_H
#define LOOTODDS_CORE_MODEL_MODEL_H

#include "core/base/job.h"
#include "core/base/random.h"
#include "core/dist/tails.h"

typedef struct odds_model odds_model;

/* Called only through the functions below, which settle the trivial cases first. A method may cache
 * in `state`, in the job's memory; one that fails must leave the model fit to be asked again. */
typedef struct {
    /* T is surely finite. `sd` may be left out unless `with_sd`. */
    odds_status (*moments)(odds_model *model, odds_job *job, bool with_sd, odds_moments *out);

    /* `tries` is whole, at least `least` and below `worst`; it may be as large as 1e308. */
    odds_status (*tails)(odds_model *model, odds_job *job, double tries, odds_tails *out);

    /* One play of the rules, with work spent as it goes. Uses + - * / and `random` alone, never
     * libm or a kernel, so that every platform gives the same bits. Where the player may or may not
     * finish, it gives INFINITY once they cannot. */
    odds_status (*play)(odds_model *model, odds_job *job, odds_random *random, double *tries);

    /* Optional: where INV starts. Without it INV creeps upward, as suits a cached curve. */
    odds_status (*guess)(odds_model *model, odds_job *job, double chance, double *tries);

    /* Optional: the limit that `tails` would meet at `tries`, found without doing the work. */
    odds_status (*foresee)(odds_model *model, odds_job *job, double tries);

    /* Optional: a much quicker `tails`, within an absolute `rough_error`. INV asks it first. */
    odds_status (*rough_tails)(odds_model *model, odds_job *job, double tries, odds_tails *out);
    double rough_error;
} odds_methods;

struct odds_model {
    const odds_methods *methods;
    void *state;
    double least;              /* T is never below this whole number; 0 will do */
    double worst;              /* the largest T that can happen, or INFINITY; 0 when already done */
    double step;               /* a whole number that divides every T; 0 will do */
    bool is_fractional;        /* T may not be whole, so `tails` is ODDS_FRACTIONAL_COST */
    bool progress_never_hurts; /* P(T > a + b) <= P(T > a) P(T > b), with tails that are smooth */
    bool may_never_finish;
    double ever; /* with may_never_finish: the chance of being done in the end */
};

odds_status odds_mean(odds_model *model, odds_job *job, double *mean);
odds_status odds_mean_and_sd(odds_model *model, odds_job *job, odds_moments *out);

/* Both tails at a whole `tries`. */
odds_status odds_tails_at(odds_model *model, odds_job *job, double tries, odds_tails *out);

/* Whether a chance is reached. A tie counts: `done` may fall short by 1e-12 of the smaller of
 * `chance` and 1 - `chance`, plus an ulp. */
bool odds_reaches(odds_tails tails, double chance);

/* The least whole n at which `chance` is reached. */
odds_status odds_quantile(odds_model *model, odds_job *job, double chance, double *tries);

typedef struct {
    double mean, standard_error; /* the error is 0 for a single run, which has none to give */
} odds_sample;

/* Gives up early once the runs so far show that all of them would pass the job's allowance. */
odds_status odds_simulate(odds_model *model, odds_job *job, double runs, int64_t seed,
                          odds_sample *out);

#endif
