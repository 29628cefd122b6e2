#include "core/chain/budget.h"

#include "core/chain/solve.h"

#include <float.h>

/* A walk gives every smaller budget too, so one as short as this is never passed up for a leap. */
static const double SHORT_WALK_WORK = 1e6;

/* A leap must beat the walk by this much, which keeps its squares to a few times the curve's
 * memory. A column of budgets turns to the walk once its leaps have cost a small share of that. */
static const double LEAP_ADVANTAGE = 3, SHARE_FOR_LEAPS = 1.0 / 8;

/* A search overshoots by this share on a walk, which costs as much as its furthest point. */
static const double CREEP = 1.0 / 16;

/* Past this much work, an upper tail that neither PROB nor INV can show is not worth finding. */
static const double UNSEEN_TAIL_WORK = 1e7;
static const double UNSEEN = DBL_EPSILON / 16, NOTHING = 1e-315;

static const double WORK_PER_QUESTION = 30;

typedef enum { SETTLED, WALK, LEAP } route;

odds_status chain_look_ahead(chain_solver *solver, odds_job *job) {
    odds_status status = ODDS_OK;
    if (!solver->has_outlook) {
        status = chain_solve(&solver->layout, job, &solver->outlook, NULL);
        solver->has_outlook = status == ODDS_OK;
    }
    return status;
}

static double furthest_walk(const chain_paid *chain, double step_work, double reach) {
    return fmin(fmin(reach, chain->expiry), ODDS_WORK_LIMIT / step_work);
}

/* Walks the abridged chain instead, where there is one that is quicker and gets as far. */
static odds_status try_abridged(chain_solver *solver, odds_job *job) {
    chain_facts facts = chain_layout_facts(&solver->layout);
    chain_paid abridged = {0};
    odds_status status = facts.rules->abridge(&facts, job, &abridged);
    if (status != ODDS_OK || !abridged.first) {
        return status;
    }
    double step_work = chain_walk_step_work(&abridged), reach = 0;
    status = chain_walk_reach(&abridged, job, &reach);
    if (status == ODDS_OK && step_work < solver->step_work &&
        furthest_walk(&abridged, step_work, reach) >=
            furthest_walk(&solver->paid, solver->step_work, solver->reach)) {
        solver->walked = abridged;
        solver->step_work = step_work;
        solver->reach = reach;
    }
    return status;
}

static odds_status get_ready(chain_solver *solver, odds_job *job) {
    solver->layout.facts.steps.was_asked = true;
    if (solver->layout.facts.fractional != CHAIN_NO_STATE) {
        return ODDS_FRACTIONAL_COST;
    }
    if (!odds_spend(job, WORK_PER_QUESTION)) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (solver->paid.first) {
        return ODDS_OK;
    }
    odds_status status = chain_remove_free_states(&solver->layout, job, &solver->paid);
    if (status != ODDS_OK) {
        return status;
    }
    solver->walked = solver->paid;
    solver->step_work = chain_walk_step_work(&solver->paid);
    status = chain_walk_reach(&solver->paid, job, &solver->reach);
    return status == ODDS_OK && solver->layout.rules.abridge ? try_abridged(solver, job) : status;
}

/* A bound on the chance that play has not ended. With M the longest mean from any state, Kac's
 * moment formula gives E[T^k] <= k! M^k, and so P(T > xM) <= x e^(1 - x) for x > 1. */
static double most_still_playing(const chain_solver *solver, double steps) {
    if (solver->outlook.longest == 0) {
        return 0;
    }
    double x = steps * solver->layout.facts.steps.unit / solver->outlook.longest;
    return x > 1 ? exp(1 - x + log(x)) : 1;
}

static odds_status plan(chain_solver *solver, odds_job *job, double steps, route *way) {
    double walking = steps < solver->walked.expiry
                         ? solver->step_work * chain_walk_steps_left(solver->walk, steps)
                         : INFINITY;
    double from_the_start = solver->step_work * steps;
    *way = WALK;
    if (walking == 0 || (from_the_start <= SHORT_WALK_WORK && walking <= job->work_left)) {
        return ODDS_OK;
    }
    odds_status status = chain_look_ahead(solver, job);
    if (status != ODDS_OK) {
        return status;
    }
    double leaping = odds_powers_work(solver->leap, chain_matrix_size(&solver->paid), steps);
    double work = fmin(walking, leaping), playing = most_still_playing(solver, steps);
    if (playing < NOTHING || (playing < UNSEEN * solver->outlook.done && work > UNSEEN_TAIL_WORK)) {
        *way = SETTLED;
        return ODDS_OK;
    }
    bool is_quicker = LEAP_ADVANTAGE * leaping < from_the_start &&
                      odds_powers_work_reading(solver->leap) < SHARE_FOR_LEAPS * from_the_start;
    if (walking > job->work_left || (is_quicker && leaping <= job->work_left)) {
        *way = LEAP;
    }
    return work <= job->work_left ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

/* Squares that must be made anyway answer smaller budgets too, while reading them costs less. */
static bool rides_along(const chain_solver *solver, const odds_job *job, double steps) {
    return odds_powers_work_reading(solver->leap) < solver->leap_to_come &&
           steps * solver->layout.facts.steps.unit <= job->furthest_tries &&
           2 * solver->leap_to_come <= job->work_left;
}

static odds_status tails_after(chain_solver *solver, odds_job *job, double steps, odds_tails *out) {
    route way = LEAP;
    odds_status status = rides_along(solver, job, steps) ? ODDS_OK : plan(solver, job, steps, &way);
    if (status != ODDS_OK) {
        return status;
    }
    if (way == SETTLED) {
        *out = (odds_tails){solver->outlook.done, solver->outlook.stuck};
        return ODDS_OK;
    }
    if (way == WALK) {
        return chain_walk_to(&solver->walk, &solver->walked, job, steps, out);
    }
    solver->leap = solver->leap ? solver->leap : chain_powers(&solver->paid, job);
    return solver->leap ? odds_powers_tails(solver->leap, job, steps, &out->done, &out->pending)
                        : ODDS_NO_MEMORY;
}

/* Rounded down exactly, which floor(budget / unit) is not. */
static double steps_within(const chain_solver *solver, double budget) {
    double unit = solver->layout.facts.steps.unit;
    return unit == 1 ? floor(budget) : round((budget - fmod(budget, unit)) / unit);
}

static void see_table(chain_solver *solver, odds_job *job) {
    route way = WALK;
    double steps = steps_within(solver, job->furthest_tries);
    if (job->furthest_tries < solver->layout.worst && plan(solver, job, steps, &way) == ODDS_OK &&
        way == LEAP) {
        solver->leap_to_come =
            odds_powers_work(solver->leap, chain_matrix_size(&solver->paid), steps);
    }
    solver->has_seen_table = true;
}

odds_status chain_tails(chain_solver *solver, odds_job *job, double budget, odds_tails *out) {
    odds_status status = get_ready(solver, job);
    if (status == ODDS_OK && job->furthest_tries > 0 && !solver->has_seen_table) {
        see_table(solver, job);
    }
    return status == ODDS_OK ? tails_after(solver, job, steps_within(solver, budget), out) : status;
}

odds_status chain_foresee(chain_solver *solver, odds_job *job, double budget) {
    route way = SETTLED;
    double steps = steps_within(solver, budget);
    odds_status status = get_ready(solver, job);
    status = status == ODDS_OK ? plan(solver, job, steps, &way) : status;
    return status == ODDS_OK && way == WALK && steps > solver->reach ? ODDS_NO_MEMORY : status;
}

/* A budget that surely falls short, so that a hopeless search is refused at its first probe.
 * Whoever has paid t still has at most the longest mean M to pay, so mean <= t + M P(T > t). */
static double surely_too_little(const chain_outlook *outlook, double chance) {
    static const double MARGIN = 1e-10;
    double budget = outlook->mean - outlook->longest * (1 - chance + MARGIN);
    return budget > 0 ? budget : 0;
}

/* Where to look next above `short_of`: at a power of two if a leap would get there, and at least as
 * far as an exponential total with the same mean would need. */
static double next_try(chain_solver *solver, odds_job *job, double chance, double short_of) {
    double likely = -log1p(-chance) * solver->outlook.mean / solver->layout.facts.steps.unit;
    int digits;
    frexp(fmax(fmax(short_of, 0), fmin(likely, ODDS_MAX_COUNT)), &digits);
    double doubled = ldexp(1, digits > 0 ? digits : 0);
    route way;
    bool leaps = plan(solver, job, doubled, &way) == ODDS_OK && way == LEAP;
    double crept = fmin(short_of + floor(fabs(short_of) * CREEP), solver->walked.expiry - 2);
    return leaps ? doubled : fmax(crept, short_of) + 1;
}

/* The number between them with the fewest binary digits set, which one more leap reaches. */
static double roundest_between(double short_of, double enough) {
    int digits;
    frexp(enough - short_of - 1, &digits);
    double stride = ldexp(1, digits), middle = stride * (floor(short_of / stride) + 1);
    return middle < enough ? middle : stride / 2 * (floor(short_of / (stride / 2)) + 1);
}

/* The fewest steps above `short_of` that reach the chance. */
static odds_status search(chain_solver *solver, odds_job *job, double chance, double short_of,
                          double *steps) {
    double unit = solver->layout.facts.steps.unit, most = steps_within(solver, ODDS_MAX_COUNT);
    double worst = solver->layout.worst / unit, enough = INFINITY;
    while (enough - short_of > 1) {
        if (short_of >= most) {
            return ODDS_OUT_OF_RANGE;
        }
        if (!odds_spend(job, WORK_PER_QUESTION)) {
            return ODDS_TOO_MUCH_WORK;
        }
        double next = isinf(enough)
                          ? fmin(next_try(solver, job, chance, short_of), fmin(most, worst))
                          : roundest_between(short_of, enough);
        odds_tails tails = {.done = 1};
        odds_status status = next < worst ? tails_after(solver, job, next, &tails) : ODDS_OK;
        if (status != ODDS_OK) {
            return status;
        }
        *(odds_reaches(tails, chance) ? &enough : &short_of) = next;
    }
    *steps = enough;
    return ODDS_OK;
}

odds_status chain_find_budget(chain_solver *solver, odds_job *job, double chance, double *budget) {
    odds_status status = get_ready(solver, job);
    status = status == ODDS_OK ? chain_look_ahead(solver, job) : status;
    if (status != ODDS_OK) {
        return status;
    }
    double least = fmax(solver->layout.least, surely_too_little(&solver->outlook, chance));
    if (least > ODDS_MAX_COUNT) {
        return ODDS_OUT_OF_RANGE;
    }
    status = search(solver, job, chance, steps_within(solver, least) - 1, budget);
    *budget *= solver->layout.facts.steps.unit;
    return status;
}
