#include "core/chain/budget.h"

#include "core/chain/solve.h"
#include "core/numeric/search.h"

#include <float.h>

/* With more live states than this, the frontier is tried first: until it has cost what weighing the
 * other ways would, and from then on while its pace is the best. */
enum { MANY_STATES = 1000 };
static const double SURVEY_WORK_PER_MOVE = 300, SHARE_FOR_SURVEY = 0.25, SHARE_FOR_OUTLOOK = 0.5;

/* Its pace slows as the players spread out, and a walk in plain doubles is quicker than foreseen.
 * So it must beat a walk that fits by this much. */
static const double FRONTIER_ADVANTAGE = 2.5;

/* A walk gives every smaller budget too, so one as short as this is never passed up for squares. */
static const double SHORT_WALK_WORK = 1e6;

/* Squares must beat the walk by this much, which keeps them to a few times the curve's memory. A
 * column of budgets turns to the walk once reading them has cost a small share of that. */
static const double SQUARES_ADVANTAGE = 3, SHARE_FOR_READING = 1.0 / 8;

/* A search overshoots by this share on a walk, which costs as much as its furthest point. */
static const double CREEP = 1.0 / 16;

/* Past this much work, an upper tail that neither PROB nor INV can show is not worth finding. */
static const double UNSEEN_TAIL_WORK = 1e7;
static const double UNSEEN = DBL_EPSILON / 16, NOTHING = 1e-315;

/* The frontier drops such a tail too, which is seldom further out than this many means. */
static const double USUAL_END = 4;

/* With no mean to go by, a search gives up if this much work has found so small a share of its
 * chance. */
static const double BLIND_WORK = ODDS_WORK_LIMIT / 8, NO_PROGRESS = 1e-6;

static const double WORK_PER_QUESTION = 30;

typedef enum { SETTLED, WALK, SQUARES, FRONTIER } route;

odds_status chain_look_ahead(chain_solver *solver, odds_job *job) {
    odds_status status = ODDS_OK;
    if (!solver->has_outlook) {
        status = chain_solve(&solver->layout, job, &solver->outlook, NULL);
        solver->has_outlook = status == ODDS_OK;
    }
    return status;
}

static bool is_large(const chain_solver *solver) {
    return solver->layout.live > MANY_STATES;
}

static chain_frontier *frontier_of(const chain_solver *solver) {
    return solver->frontier[solver->keeps];
}

/* A large chain can do without its outlook. */
static odds_status try_to_look_ahead(chain_solver *solver, odds_job *job) {
    if (is_large(solver) && !solver->has_looked) {
        odds_loan loan = odds_lend(job, SHARE_FOR_OUTLOOK * job->work_left);
        chain_look_ahead(solver, job);
        odds_end_loan(job, loan);
        solver->has_looked = true;
    }
    return is_large(solver) ? ODDS_OK : chain_look_ahead(solver, job);
}

static double furthest_walk(const chain_paid *chain, double step_work, double reach) {
    return fmin(fmin(reach, chain->expiry), ODDS_WORK_LIMIT / step_work);
}

/* Takes this chain for the walk, unless the one that it has is quicker or gets further. */
static odds_status offer_to_walk(chain_solver *solver, const chain_paid *chain, odds_job *job) {
    double step_work = chain_walk_step_work(chain), reach = 0;
    odds_status status = chain_walk_reach(chain, job, &reach);
    if (status == ODDS_OK &&
        (!solver->walked ||
         (step_work < solver->step_work &&
          furthest_walk(chain, step_work, reach) >=
              furthest_walk(solver->walked, solver->step_work, solver->reach)))) {
        solver->walked = chain;
        solver->step_work = step_work;
        solver->reach = reach;
    }
    return status;
}

/* Readies the walk and the squares. A large chain can do without them too. */
static odds_status survey(chain_solver *solver, odds_job *job) {
    const chain_layout *layout = &solver->layout;
    if (solver->has_surveyed) {
        return ODDS_OK;
    }
    odds_loan loan = odds_lend(job, (is_large(solver) ? SHARE_FOR_SURVEY : 1) * job->work_left);
    odds_status status = chain_frontier_bound(layout, job, &solver->frontier_bound);
    if (status == ODDS_OK && !solver->paid.first) {
        status = chain_remove_free_states(layout, job, &solver->paid);
    }
    status = status == ODDS_OK ? offer_to_walk(solver, &solver->paid, job) : status;
    solver->matrix_size = status == ODDS_OK ? chain_matrix_size(&solver->paid) : INFINITY;
    if (status == ODDS_OK && layout->rules.abridge && !solver->needs_far_tail) {
        chain_facts facts = layout->facts;
        facts.rules = &layout->rules;
        status = layout->rules.abridge(&facts, job, &solver->abridged);
        status = solver->abridged.first ? offer_to_walk(solver, &solver->abridged, job) : status;
    }
    odds_end_loan(job, loan);
    solver->has_surveyed = status == ODDS_OK || is_large(solver);
    return solver->has_surveyed ? ODDS_OK : status;
}

static odds_status get_ready(chain_solver *solver, odds_job *job, bool needs_far_tail) {
    solver->layout.facts.steps.was_asked = true;
    if (needs_far_tail && !solver->needs_far_tail) {
        solver->needs_far_tail = true; /* so the walk starts again, with every state */
        solver->has_surveyed = false;
        solver->walked = NULL;
        solver->walk = NULL;
    }
    solver->keeps = solver->needs_far_tail ? CHAIN_BOTH_TAILS
                    : is_large(solver)     ? CHAIN_BULK
                                           : CHAIN_LOWER_TAIL;
    if (solver->layout.facts.fractional != CHAIN_NO_STATE) {
        return ODDS_FRACTIONAL_COST;
    }
    return odds_spend(job, WORK_PER_QUESTION) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

/* A bound on the chance that play has not ended. With M the longest mean from any state, Kac's
 * moment formula gives E[T^k] <= k! M^k, and so P(T > xM) <= x e^(1 - x) for x > 1. */
static double most_still_playing(const chain_solver *solver, double budget) {
    double x = budget / solver->outlook.longest;
    if (!solver->has_outlook || x <= 1) {
        return 1;
    }
    return isfinite(x) ? exp(1 - x + log(x)) : 0;
}

static bool is_settled(const chain_solver *solver, double steps, double work) {
    double playing = most_still_playing(solver, steps * solver->layout.facts.steps.unit);
    double seen = solver->needs_far_tail ? fmin(solver->outlook.done, solver->outlook.stuck)
                                         : solver->outlook.done;
    return playing < NOTHING || (playing < UNSEEN * seen && work > UNSEEN_TAIL_WORK);
}

static double walk_work(const chain_solver *solver, double steps) {
    bool can_walk = solver->walked && steps < solver->walked->expiry;
    return can_walk ? solver->step_work * chain_walk_steps_left(solver->walk, steps) : INFINITY;
}

static double squares_work(const chain_solver *solver, double steps) {
    return odds_powers_work(solver->powers, solver->matrix_size, steps);
}

/* Over all the way that a search or a table is likely to go. One that goes back for the lower
 * tail counts its first pass too. */
static bool frontier_outpaces_walk(const chain_solver *solver, const odds_job *job, double steps) {
    double likely = job->is_searching ? solver->outlook.mean : job->furthest_tries;
    steps = fmax(steps, fmin(likely / solver->layout.facts.steps.unit, solver->reach - 1));
    double work = chain_frontier_work(frontier_of(solver), steps);
    work += solver->keeps == CHAIN_BULK ? 0 : chain_frontier_spent(solver->frontier[CHAIN_BULK]);
    return is_large(solver) && FRONTIER_ADVANTAGE * work < walk_work(solver, steps);
}

/* Never at the price of a walk that still fits. A small chain takes it only on its bound. */
static bool frontier_is_best(const chain_solver *solver, const odds_job *job, double steps,
                             double walking) {
    const chain_frontier *frontier = frontier_of(solver);
    double work = solver->frontier_bound;
    work = is_large(solver) ? fmin(chain_frontier_work(frontier, steps), work) : work;
    if (walking <= job->work_left && steps <= solver->reach) {
        return (solver->frontier_bound < walking || frontier_outpaces_walk(solver, job, steps)) &&
               work + walking <= job->work_left;
    }
    double end = USUAL_END * solver->outlook.longest / solver->layout.facts.steps.unit;
    if (is_large(solver) && solver->has_outlook && !solver->needs_far_tail &&
        !chain_frontier_has(frontier, end)) {
        work = fmin(chain_frontier_work(frontier, end), work);
    }
    const chain_steps *costs = &solver->layout.facts.steps;
    bool is_on_trial = is_large(solver) && chain_frontier_spent(frontier) < CHAIN_FRONTIER_TRIAL &&
                       steps * costs->unit <= CHAIN_MOST_INSTANTS * costs->dearest;
    return work <= job->work_left || is_on_trial;
}

static bool frontier_comes_first(const chain_solver *solver, double steps) {
    const chain_rules *rules = &solver->layout.rules;
    double work =
        chain_frontier_spent(frontier_of(solver)) + chain_frontier_work(frontier_of(solver), steps);
    return chain_frontier_has(frontier_of(solver), steps) ||
           (is_large(solver) && !rules->abridge &&
            work < SURVEY_WORK_PER_MOVE * (double)rules->first[rules->states]);
}

static odds_status choose(chain_solver *solver, odds_job *job, double steps, route *way) {
    *way = FRONTIER;
    if (frontier_comes_first(solver, steps)) {
        return ODDS_OK;
    }
    odds_status status = survey(solver, job);
    double walking = walk_work(solver, steps), from_the_start = solver->step_work * steps;
    *way = WALK;
    if (status != ODDS_OK || walking == 0 ||
        (from_the_start <= SHORT_WALK_WORK && walking <= job->work_left)) {
        return status;
    }
    status = try_to_look_ahead(solver, job);
    double squaring = squares_work(solver, steps), work = fmin(walking, squaring);
    if (status != ODDS_OK || is_settled(solver, steps, work)) {
        *way = SETTLED;
        return status;
    }
    bool is_quicker = SQUARES_ADVANTAGE * squaring < from_the_start &&
                      odds_powers_work_reading(solver->powers) < SHARE_FOR_READING * from_the_start;
    bool cannot_walk = walking > job->work_left || steps > solver->reach;
    if (squaring <= job->work_left && (cannot_walk || is_quicker)) {
        *way = SQUARES;
        return ODDS_OK;
    }
    if (frontier_is_best(solver, job, steps, walking)) {
        *way = FRONTIER;
        return ODDS_OK;
    }
    return walking <= job->work_left ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

/* The frontier's pace shows only as it goes, so the choice is made again after each spell, until it
 * is there or has spent `patience`. */
static odds_status plan(chain_solver *solver, odds_job *job, double steps, double patience,
                        route *way) {
    odds_status status = choose(solver, job, steps, way);
    while (status == ODDS_OK && *way == FRONTIER &&
           !chain_frontier_has(frontier_of(solver), steps) &&
           chain_frontier_spent(frontier_of(solver)) < patience) {
        status = frontier_of(solver) ? chain_frontier_advance(frontier_of(solver), job, steps)
                                     : chain_frontier_new(&solver->layout, NULL, solver->keeps, job,
                                                          &solver->frontier[solver->keeps]);
        status = status == ODDS_OK ? choose(solver, job, steps, way) : status;
    }
    return status;
}

/* Squares that must be made anyway answer smaller budgets too, while reading them costs less. */
static bool rides_along(const chain_solver *solver, const odds_job *job, double steps) {
    return odds_powers_work_reading(solver->powers) < solver->squares_to_come &&
           steps * solver->layout.facts.steps.unit <= job->furthest_tries &&
           2 * solver->squares_to_come <= job->work_left;
}

static odds_status tails_after(chain_solver *solver, odds_job *job, double steps, odds_tails *out) {
    route way = SQUARES;
    odds_status status =
        rides_along(solver, job, steps) ? ODDS_OK : plan(solver, job, steps, INFINITY, &way);
    if (status != ODDS_OK) {
        return status;
    }
    if (way == WALK) {
        return chain_walk_to(&solver->walk, solver->walked, !solver->needs_far_tail, job, steps,
                             out);
    }
    if (way == SQUARES) {
        solver->powers = solver->powers ? solver->powers : chain_powers(&solver->paid, job);
        return solver->powers
                   ? odds_powers_tails(solver->powers, job, steps, &out->done, &out->pending)
                   : ODDS_NO_MEMORY;
    }
    *out = way == SETTLED ? (odds_tails){solver->outlook.done, solver->outlook.stuck}
                          : chain_frontier_tails(frontier_of(solver), steps);
    return ODDS_OK;
}

static bool takes_squares(chain_solver *solver, odds_job *job, double steps) {
    route way = WALK;
    return !is_large(solver) && choose(solver, job, steps, &way) == ODDS_OK && way == SQUARES;
}

odds_status chain_tails(chain_solver *solver, odds_job *job, double budget, odds_tails *out) {
    odds_status status = get_ready(solver, job, !job->ignores_far_tail && !job->is_searching);
    solver->asked = budget;
    if (status == ODDS_OK && job->furthest_tries > 0 && !solver->has_seen_table) {
        double last = chain_steps_within(&solver->layout, job->furthest_tries);
        if (job->furthest_tries < solver->layout.worst && takes_squares(solver, job, last)) {
            solver->squares_to_come = squares_work(solver, last);
        }
        solver->has_seen_table = true;
    }
    double steps = chain_steps_within(&solver->layout, budget);
    status = status == ODDS_OK ? tails_after(solver, job, steps, out) : status;
    if (status == ODDS_OK && solver->keeps == CHAIN_BULK && out->done < CHAIN_BULK_CHANCE) {
        solver->keeps = CHAIN_LOWER_TAIL;
        status = tails_after(solver, job, steps, out);
    }
    return status;
}

odds_status chain_foresee(chain_solver *solver, odds_job *job, double budget) {
    route way = SETTLED;
    double steps = chain_steps_within(&solver->layout, budget);
    odds_status status = get_ready(solver, job, false);
    solver->asked = fmax(solver->asked, budget);
    status = status == ODDS_OK ? plan(solver, job, steps, CHAIN_FRONTIER_TRIAL, &way) : status;
    return status == ODDS_OK && way == WALK && steps > solver->reach ? ODDS_NO_MEMORY : status;
}

bool chain_surely_fits(chain_solver *solver, odds_job *job, double budget) {
    double steps = (1 + 2 * CREEP) * fmin(budget, DBL_MAX / 4) / solver->layout.facts.steps.unit;
    if (survey(solver, job) != ODDS_OK) {
        return false;
    }
    double walking = steps <= solver->reach ? walk_work(solver, steps) : INFINITY;
    double work = fmin(fmin(walking, squares_work(solver, 2 * steps)), solver->frontier_bound);
    return work <= (1 - SHARE_FOR_SURVEY) * ODDS_WORK_LIMIT;
}

/* A budget that surely falls short, so that a hopeless search is refused at its first probe.
 * Whoever has paid t still has at most the longest mean M to pay, so mean <= t + M P(T > t). */
static double surely_too_little(const chain_outlook *outlook, double chance) {
    static const double MARGIN = 1e-10;
    return fmax(outlook->mean - outlook->longest * (1 - chance + MARGIN), 0);
}

/* And one that is surely enough, by Kac's bound: x = 1 + ln x - ln(left), solved from above. */
static double surely_enough(const chain_solver *solver, double chance) {
    double log_left = log(fmax(solver->outlook.done - chance, UNSEEN));
    double x = 1 + log(2 - 2 * log_left) - log_left;
    return fmin(solver->has_outlook ? x * solver->outlook.longest : INFINITY, solver->layout.worst);
}

/* Where to look next above `short_of`: at a power of two if squares would get there, and at least
 * as far as an exponential total with the same mean would need. */
static double next_try(chain_solver *solver, odds_job *job, double chance, double short_of) {
    double likely = -log1p(-chance) * solver->outlook.mean / solver->layout.facts.steps.unit;
    double from = fmax(short_of, fmin(likely, ODDS_MAX_COUNT));
    double doubled = from < 1 ? 1 : ldexp(2, ilogb(from));
    if (takes_squares(solver, job, doubled)) {
        return doubled;
    }
    double expiry = solver->walked ? solver->walked->expiry : INFINITY;
    return fmax(fmin(short_of + floor(fabs(short_of) * CREEP), expiry - 2), short_of) + 1;
}

/* The number between them with the fewest binary digits set, which one more square reaches. */
static double roundest_between(double short_of, double enough) {
    double stride = ldexp(2, ilogb(enough - short_of - 1));
    double middle = stride * (floor(short_of / stride) + 1);
    return middle < enough ? middle : stride / 2 * (floor(short_of / (stride / 2)) + 1);
}

/* The fewest steps above `short_of` that reach the chance. */
static odds_status search(chain_solver *solver, odds_job *job, double chance, double short_of,
                          double *steps) {
    double most = chain_steps_within(&solver->layout, ODDS_MAX_COUNT);
    double worst = solver->layout.worst / solver->layout.facts.steps.unit;
    double had = job->work_left;
    odds_search s = {.fails = short_of, .holds = INFINITY};
    while (s.holds - s.fails > 1) {
        if (s.fails >= most) {
            return ODDS_OUT_OF_RANGE;
        }
        if (!odds_spend(job, WORK_PER_QUESTION)) {
            return ODDS_TOO_MUCH_WORK;
        }
        s.at = isinf(s.holds) ? fmin(next_try(solver, job, chance, s.fails), fmin(most, worst))
                              : roundest_between(s.fails, s.holds);
        odds_tails tails = {.done = 1};
        odds_status status = s.at < worst ? tails_after(solver, job, s.at, &tails) : ODDS_OK;
        if (status != ODDS_OK) {
            return status;
        }
        if (!solver->has_outlook && isinf(s.holds) && had - job->work_left > BLIND_WORK &&
            tails.done < NO_PROGRESS * chance) {
            return ODDS_TOO_MUCH_WORK;
        }
        odds_search_tell(&s, odds_reaches(tails, chance));
    }
    *steps = s.holds;
    return ODDS_OK;
}

odds_status chain_find_budget(chain_solver *solver, odds_job *job, double chance, double *budget) {
    odds_status status = get_ready(solver, job, false);
    status = status == ODDS_OK ? try_to_look_ahead(solver, job) : status;
    if (status != ODDS_OK) {
        return status;
    }
    solver->asked = surely_enough(solver, chance);
    solver->keeps = solver->keeps == CHAIN_BULK && chance < CHAIN_BULK_CHANCE ? CHAIN_LOWER_TAIL
                                                                              : solver->keeps;
    double least = fmax(solver->layout.least, surely_too_little(&solver->outlook, chance));
    if (least > ODDS_MAX_COUNT) {
        return ODDS_OUT_OF_RANGE;
    }
    status = search(solver, job, chance, chain_steps_within(&solver->layout, least) - 1, budget);
    *budget *= solver->layout.facts.steps.unit;
    return status;
}
