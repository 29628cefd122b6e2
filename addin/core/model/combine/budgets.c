/* A random walk that must stay under a rising barrier. The masses of the running sum are convolved
 * with each part in turn, and those past its budget are dropped. */
#include "core/model/combine/lattice.h"
#include "core/model/combine/part.h"
#include "core/numeric/whole.h"

/* The players who have kept to every budget so far, by what they have spent past `origin`. */
typedef struct {
    odds_pmf mass, spare;
    double origin, step;
} walk;

/* How many steps past the origin a budget allows; below 0 if it is overspent already. */
static double steps_within(const walk *so_far, double budget) {
    return lattice_points_to(&(odds_lattice){.step = so_far->step}, budget - so_far->origin) - 1;
}

static odds_status add_masses(walk *so_far, odds_job *job, odds_pmf part, double last) {
    odds_pmf before = so_far->mass;
    so_far->mass = so_far->spare;
    so_far->spare = before;
    double count = fmin(last + 1, (double)(before.count + part.count - 1));
    odds_status status = pmf_zeros(&so_far->mass, job, 0, (int64_t)count);
    if (status != ODDS_OK || !pmf_convolve(job, so_far->mass, before, part)) {
        return status == ODDS_OK ? ODDS_TOO_MUCH_WORK : status;
    }
    pmf_lower(so_far->mass, PMF_DEEPEST);
    return ODDS_OK;
}

/* The last part needs only its tails. */
static odds_status take_part(walk *so_far, odds_job *job, odds_model *part, double budget,
                             bool is_last, double *chance) {
    odds_lattice lattice = lattice_of(part, so_far->step);
    so_far->origin += odds_is_sure(part) ? part->worst : lattice.origin;
    double last = steps_within(so_far, budget);
    if (last < 0 || odds_is_sure(part)) {
        so_far->mass.count = (int64_t)fmin((double)so_far->mass.count, last + 1);
        *chance = pmf_total(so_far->mass) / PMF_ONE;
        return ODDS_OK;
    }
    odds_status status = lattice_fill(&lattice, job, last + 1);
    odds_tails tails = {0, 0};
    if (status == ODDS_OK) {
        status = lattice_mix_tails(&lattice, job, so_far->mass, last, &tails);
    }
    if (status == ODDS_OK && !is_last) {
        status = add_masses(so_far, job, lattice.mass, last);
    }
    odds_free(job, lattice.tails);
    odds_free(job, lattice.mass.weight);
    *chance = tails.done;
    return status;
}

odds_status odds_within_budgets(odds_job *job, odds_model *const *parts, const double *budgets,
                                size_t count, double *chance) {
    walk so_far = {.step = 0};
    for (size_t i = 0; i < count; i++) {
        if (parts[i]->is_fractional) {
            return ODDS_FRACTIONAL_COST;
        }
        so_far.step = odds_gcd(so_far.step, odds_is_sure(parts[i]) ? 0 : odds_step_of(parts[i]));
    }
    so_far.step = fmax(so_far.step, 1);
    odds_status status = pmf_zeros(&so_far.mass, job, 0, 1);
    if (status == ODDS_OK) {
        so_far.mass.weight[0] = PMF_ONE;
    }
    *chance = 1;
    for (size_t i = 0; status == ODDS_OK && i<count && * chance> 0; i++) {
        status = take_part(&so_far, job, parts[i], budgets[i], i + 1 == count, chance);
    }
    *chance = fmin(*chance, 1);
    return status;
}
