#include "core/chain/eliminate.h"

#include "core/chain/outlay.h"

#include <assert.h>
#include <string.h>

static const double WORK_PER_ROW = 100, WORK_PER_LEG = 20, WORK_PER_JOIN = 9,
                    WORK_PER_JOIN_WITH_OUTLAY = 36, WORK_PER_PLACE_SCANNED = 0.03;

/* After each such spell of work, a component is given up if its pace would take it this many times
 * past the allowance. */
static const double SPELL = 1e8, HOPELESS = 3;

enum { FEW_LEGS = 128 };

typedef struct {
    odds_scaled_dd done, stuck;
} fate;

/* Rows are reduced one at a time, in `order`. A removed state's row leads only to later places; the
 * two places past the live states are done and stuck. Places from `solved` on have their answers.
 */
typedef struct {
    const chain_layout *layout;
    odds_job *job;
    const size_t *order, *place;
    const double *cost; /* of each state, or NULL */
    size_t solved;

    size_t *first, legs, room;
    chain_leg *leg;
    outlay *leg_outlay; /* only with `outlay_to` */
    odds_scaled_dd
        *paid; /* the mean paid until a later place is reached or, once solved, the end */
    odds_scaled *variance; /* of that once solved; only with `outlay_to` */
    fate *fate;            /* once solved; only where a player can be stuck */

    /* The row in hand, by place, as weights of any scale. */
    odds_scaled_dd *chance_to;
    outlay *outlay_to; /* NULL unless the variance is wanted */
    char *leads_to;
    size_t *touched, touches;
    size_t lowest;
    odds_scaled_dd paid_so_far;
} reducer;

static inline void add_chance(reducer *r, size_t to, odds_scaled_dd chance) {
    if (r->leads_to[to]) {
        r->chance_to[to] = scaled_dd_plus(r->chance_to[to], chance);
        return;
    }
    r->leads_to[to] = 1;
    r->touched[r->touches++] = to;
    r->chance_to[to] = chance;
}

static odds_scaled share_of(odds_scaled_dd part, odds_scaled_dd whole) {
    return scaled_over(scaled_rounded(part), scaled_rounded(whole));
}

static void add_way(reducer *r, size_t to, odds_scaled_dd chance, outlay paid) {
    if (!r->leads_to[to]) {
        add_chance(r, to, chance);
        r->outlay_to[to] = paid;
        return;
    }
    odds_scaled_dd before = r->chance_to[to], both = scaled_dd_plus(before, chance);
    odds_scaled share = share_of(chance, both);
    outlay usual = r->outlay_to[to], rare = paid;
    if (scaled_value(share) > 0.5) {
        share = share_of(before, both);
        rare = usual;
        usual = paid;
    }
    r->outlay_to[to] = one_or_the_other(usual, rare, share);
    r->chance_to[to] = both;
}

/* A way into a solved state is a way to the end. */
static void add_way_to_end(reducer *r, size_t via, odds_scaled_dd chance, outlay before) {
    size_t done = r->layout->live;
    if (via < done) {
        r->paid_so_far = scaled_dd_plus(r->paid_so_far, scaled_dd_times(chance, r->paid[via]));
    }
    if (r->fate) {
        add_chance(r, done, scaled_dd_times(chance, r->fate[via].done));
        add_chance(r, done + 1, scaled_dd_times(chance, r->fate[via].stuck));
    } else if (r->outlay_to) {
        outlay after = {scaled_rounded(r->paid[via]), r->variance[via]};
        add_way(r, done, chance, one_after_another(before, after));
    } else {
        add_chance(r, done, chance);
    }
}

static void load_row(reducer *r, size_t state) {
    const chain_rules *rules = &r->layout->rules;
    odds_scaled_dd whole = scaled_dd_of(0), cost = scaled_dd_of(r->cost ? r->cost[state] : 0);
    outlay step = {.mean = scaled_rounded(cost)};
    r->lowest = SIZE_MAX;
    r->paid_so_far = whole;
    for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
        size_t to = r->place[rules->move[m].to];
        odds_scaled_dd weight = scaled_dd_of(rules->move[m].weight);
        assert(rules->move[m].weight > 0);
        if (to >= r->solved) {
            add_way_to_end(r, to, weight, step);
        } else if (r->outlay_to) {
            add_way(r, to, weight, step);
        } else {
            add_chance(r, to, weight);
        }
        whole = scaled_dd_plus(whole, weight);
        r->lowest = to < r->lowest ? to : r->lowest;
    }
    r->paid_so_far = scaled_dd_plus(r->paid_so_far, scaled_dd_times(whole, cost));
}

/* Replaces the way into a removed state with the ways out of it. */
static bool pass_through(reducer *r, size_t via) {
    size_t begin = r->first[via], end = r->first[via + 1];
    double each = r->outlay_to ? WORK_PER_JOIN_WITH_OUTLAY : WORK_PER_JOIN;
    if (!odds_spend(r->job, WORK_PER_LEG + each * (double)(end - begin))) {
        return false;
    }
    odds_scaled_dd chance = r->chance_to[via];
    const chain_leg *leg = r->leg;
    r->leads_to[via] = 0;
    r->paid_so_far = scaled_dd_plus(r->paid_so_far, scaled_dd_times(chance, r->paid[via]));
    assert(leg && (r->leg_outlay || !r->outlay_to));
    if (r->outlay_to) {
        for (size_t l = begin; l < end; l++) {
            add_way(r, leg[l].to, scaled_dd_times(chance, leg[l].chance),
                    one_after_another(r->outlay_to[via], r->leg_outlay[l]));
        }
    } else {
        for (size_t l = begin; l < end; l++) {
            add_chance(r, leg[l].to, scaled_dd_times(chance, leg[l].chance));
        }
    }
    return true;
}

static bool pass_through_all(reducer *r, size_t removed) {
    size_t via = r->lowest < removed ? r->lowest : removed;
    double work = WORK_PER_ROW + WORK_PER_PLACE_SCANNED * (double)(removed - via) +
                  WORK_PER_LEG * (double)r->touches;
    if (!odds_spend(r->job, work)) {
        return false;
    }
    for (const char *next; (next = memchr(r->leads_to + via, 1, removed - via));) {
        via = (size_t)(next - r->leads_to);
        if (!pass_through(r, via)) {
            return false;
        }
    }
    return true;
}

static odds_status make_room(reducer *r) {
    if (!odds_spend(r->job, WORK_PER_LEG * (double)r->touches)) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (r->legs + r->touches <= r->room) {
        return ODDS_OK;
    }
    r->room = r->legs + r->legs / 2 + r->touches + FEW_LEGS;
    r->leg = odds_resize(r->job, r->leg, r->room, sizeof *r->leg);
    if (r->outlay_to) {
        r->leg_outlay = odds_resize(r->job, r->leg_outlay, r->room, sizeof *r->leg_outlay);
    }
    return r->leg && (r->leg_outlay || !r->outlay_to) ? ODDS_OK : ODDS_NO_MEMORY;
}

/* Stores the row in hand, scaled to a sum of 1, and clears it. Returns the sum that it had. */
static odds_scaled_dd store_row(reducer *r, size_t row) {
    odds_scaled_dd sum = scaled_dd_of(0);
    r->first[row] = r->legs;
    for (size_t t = 0; t < r->touches; t++) {
        size_t to = r->touched[t];
        if (r->leads_to[to]) {
            r->leads_to[to] = 0;
            if (r->outlay_to) {
                r->leg_outlay[r->legs] = r->outlay_to[to];
            }
            r->leg[r->legs++] = (chain_leg){r->chance_to[to], to};
            sum = scaled_dd_plus(sum, r->chance_to[to]);
        }
    }
    r->touches = 0;
    r->first[row + 1] = r->legs;
    odds_scaled_dd scale = scaled_dd_over(scaled_dd_of(1), sum);
    r->paid[row] = scaled_dd_times(r->paid_so_far, scale);
    for (size_t l = r->first[row]; l < r->legs; l++) {
        r->leg[l].chance = scaled_dd_times(r->leg[l].chance, scale);
    }
    return sum;
}

/* Reduces and stores the row in hand, in a chain whose first `removed` places are to go. A removed
 * row's loop is folded into its ways out. */
static odds_status finish_row(reducer *r, size_t row, size_t removed) {
    odds_status status =
        pass_through_all(r, row < removed ? row : removed) ? make_room(r) : ODDS_TOO_MUCH_WORK;
    if (status != ODDS_OK) {
        return status;
    }
    bool loops = row < removed && r->leads_to[row];
    r->leads_to[row] = (char)(r->leads_to[row] && !loops);
    odds_scaled_dd leaving = store_row(r, row);
    if (loops && r->outlay_to) {
        outlay looping = over_and_over(r->outlay_to[row], share_of(r->chance_to[row], leaving));
        for (size_t l = r->first[row]; l < r->legs; l++) {
            r->leg_outlay[l] = one_after_another(looping, r->leg_outlay[l]);
        }
    }
    return r->legs > r->first[row] ? ODDS_OK : ODDS_NEVER;
}

/* Flattened, since a call passes a scaled number through memory, at twice the cost of its sum. */
__attribute__((flatten)) static odds_status reduce(reducer *r, size_t begin, size_t end,
                                                   size_t removed) {
    odds_status status = ODDS_OK;
    double had = r->job->work_left;
    for (size_t row = begin, since = begin; row < end && status == ODDS_OK; row++) {
        double left = r->job->work_left;
        if (had - left > SPELL) {
            if ((had - left) * (double)(end - row) > HOPELESS * left * (double)(row - since)) {
                return ODDS_TOO_MUCH_WORK;
            }
            had = left;
            since = row;
        }
        load_row(r, r->order[row]);
        status = finish_row(r, row, removed);
    }
    return status;
}

/* `first`, `paid` and `leg` are the result, and the rest is scratch. */
static bool start(reducer *r) {
    size_t places = r->layout->live + 2;
    r->first = odds_alloc(r->job, places, sizeof *r->first);
    r->paid = odds_alloc(r->job, places, sizeof *r->paid);
    r->chance_to = odds_alloc(r->job, places, sizeof *r->chance_to);
    r->leads_to = odds_alloc(r->job, places, sizeof *r->leads_to);
    r->touched = odds_alloc(r->job, places, sizeof *r->touched);
    return r->first && r->paid && r->chance_to && r->leads_to && r->touched;
}

/* Back-substitution in a row whose legs all lead to solved places. */
__attribute__((flatten)) static void solve_row(reducer *r, size_t row) {
    size_t done = r->layout->live;
    r->paid_so_far = r->paid[row];
    for (size_t l = r->first[row]; l < r->first[row + 1]; l++) {
        add_way_to_end(r, r->leg[l].to, r->leg[l].chance,
                       r->outlay_to ? r->leg_outlay[l] : (outlay){0});
    }
    r->paid[row] = r->paid_so_far;
    if (r->fate) {
        r->fate[row] = (fate){r->chance_to[done], r->chance_to[done + 1]};
    } else if (r->outlay_to) {
        r->variance[row] = r->outlay_to[done].variance;
    }
    r->leads_to[done] = r->leads_to[done + 1] = 0;
    r->touches = 0;
}

/* A component at a time, from the last, so that only one's legs are ever held. */
static odds_status solve_components(reducer *r) {
    for (size_t c = r->layout->components; c-- > 0;) {
        size_t begin = r->layout->opening[c];
        r->solved = r->layout->opening[c + 1];
        r->legs = 0;
        odds_status status = reduce(r, begin, r->solved, r->solved);
        if (status != ODDS_OK) {
            return status;
        }
        for (size_t row = r->solved; row-- > begin;) {
            solve_row(r, row);
        }
    }
    return ODDS_OK;
}

static odds_status solve(reducer *r, bool with_sd) {
    size_t done = r->layout->live;
    bool can_stick = r->layout->facts.stuck != CHAIN_NO_STATE;
    assert(!(with_sd && can_stick));
    r->fate = can_stick ? odds_alloc(r->job, done + 2, sizeof *r->fate) : NULL;
    r->outlay_to = with_sd ? odds_alloc(r->job, done + 2, sizeof *r->outlay_to) : NULL;
    r->variance = with_sd ? odds_alloc(r->job, done + 2, sizeof *r->variance) : NULL;
    if (!start(r) || (can_stick && !r->fate) || (with_sd && (!r->outlay_to || !r->variance))) {
        return ODDS_NO_MEMORY;
    }
    if (can_stick) {
        r->fate[done].done = r->fate[done + 1].stuck = scaled_dd_of(1);
    }
    return solve_components(r);
}

odds_status chain_solve_sparse(const chain_layout *layout, odds_job *job, chain_outlook *outlook,
                               double *sd, odds_dd *each) {
    odds_mark mark = odds_take_mark(job);
    reducer r = {layout, job, layout->order, layout->place, .cost = layout->cost};
    odds_status status = solve(&r, sd != NULL);
    if (status == ODDS_OK) {
        size_t from = layout->place[layout->rules.from];
        *outlook = (chain_outlook){.done = r.fate ? scaled_dd_value(r.fate[from].done).hi : 1,
                                   .stuck = r.fate ? scaled_dd_value(r.fate[from].stuck).hi : 0,
                                   .mean = scaled_dd_value(r.paid[from]).hi};
        for (size_t row = 0; row < layout->live; row++) {
            odds_dd mean = scaled_dd_value(r.paid[row]);
            outlook->longest = mean.hi > outlook->longest ? mean.hi : outlook->longest;
            if (each) {
                each[layout->order[row]] = mean;
            }
        }
        if (sd) {
            *sd = scaled_root(r.variance[from]);
        }
    }
    odds_release(job, mark);
    return status;
}

/* Reduces the first `rows` of `order`, of which the first `removed` are to go. */
static odds_status reduce_in_order(reducer *r, size_t rows, size_t removed) {
    size_t *place = odds_alloc(r->job, r->layout->rules.states, sizeof *place);
    if (!place || !start(r)) {
        return ODDS_NO_MEMORY;
    }
    chain_number_places(r->layout, r->order, place);
    r->place = place;
    r->solved = SIZE_MAX;
    odds_status status = reduce(r, 0, rows, removed);
    if (status == ODDS_OK && rows == r->layout->live) {
        r->lowest = place[r->layout->rules.from];
        add_chance(r, r->lowest, scaled_dd_of(1));
        status = finish_row(r, rows, removed);
    }
    void *scratch[] = {place, r->chance_to, r->leads_to, r->touched};
    for (size_t i = 0; i < sizeof scratch / sizeof *scratch; i++) {
        odds_free(r->job, scratch[i]);
    }
    return status;
}

odds_status chain_remove_cycles(const chain_layout *layout, const size_t *order, size_t count,
                                const double *gain, odds_job *job, chain_rows *out) {
    reducer r = {layout, job, order, .cost = gain};
    odds_status status = reduce_in_order(&r, count, count);
    *out = (chain_rows){r.first, r.leg, r.paid};
    return status;
}

odds_status chain_remove_free_states(const chain_layout *layout, odds_job *job, chain_paid *out) {
    odds_mark mark = odds_take_mark(job);
    size_t *order = odds_alloc(job, layout->live, sizeof *order);
    double *steps = odds_alloc(job, layout->live, sizeof *steps);
    size_t removed = order ? chain_put_free_first(layout, order) : 0;
    reducer r = {layout, job, .order = order};
    odds_status status =
        order && steps ? reduce_in_order(&r, layout->live, removed) : ODDS_NO_MEMORY;
    if (status != ODDS_OK) {
        odds_release(job, mark);
        return status;
    }
    size_t skipped = r.first[removed];
    *out = (chain_paid){layout->live - removed, r.first, r.leg, steps, .expiry = INFINITY};
    for (size_t row = 0; row <= out->states + 1; row++) {
        r.first[row] = r.first[removed + row] - skipped;
    }
    for (size_t l = skipped; l < r.legs; l++) {
        r.leg[l - skipped] = (chain_leg){r.leg[l].chance, r.leg[l].to - removed};
    }
    for (size_t row = 0; row < out->states; row++) {
        steps[row] = layout->cost[order[removed + row]] / layout->facts.steps.unit;
    }
    odds_free(job, r.paid);
    odds_free(job, order);
    return ODDS_OK;
}
