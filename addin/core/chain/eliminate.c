#include "core/chain/eliminate.h"

#include <string.h>

static const double WORK_PER_ROW = 80, WORK_PER_LEG = 20, WORK_PER_JOIN = 9,
                    WORK_PER_JOIN_WITH_OUTLAY = 36, WORK_PER_PLACE_SCANNED = 0.03;

/* What is paid along a leg, given that it is taken. The variance is carried as such, since the mean
 * square less the squared mean cancels when the outcome is nearly certain. */
typedef struct {
    odds_scaled mean, variance;
} outlay;

/* Rows are reduced one at a time, in `order`. A removed state's row leads only to later places; the
 * two places past the live states are done and stuck. */
typedef struct {
    const chain_layout *layout;
    odds_job *job;
    const size_t *order;
    size_t *place; /* of each state */

    size_t *first, legs, room;
    chain_leg *leg;
    outlay *leg_outlay;   /* only with `outlay_to` */
    odds_scaled_dd *paid; /* the mean paid from a removed state until a later place is reached */

    /* The row in hand, by place. */
    odds_scaled_dd *chance_to;
    outlay *outlay_to; /* NULL unless the variance is wanted */
    char *leads_to;
    size_t *touched, touches;
    size_t lowest;
    odds_scaled_dd paid_so_far;
} reducer;

static outlay one_after_another(outlay a, outlay b) {
    return (outlay){scaled_plus(a.mean, b.mean), scaled_plus(a.variance, b.variance)};
}

/* `rare` with chance `share`, at most a half, and otherwise `usual`. */
static outlay one_or_the_other(outlay usual, outlay rare, odds_scaled share) {
    odds_scaled rest = {1 - scaled_value(share), 0}, gap = scaled_minus(rare.mean, usual.mean);
    odds_scaled spread = scaled_plus(rare.variance, scaled_times(rest, scaled_times(gap, gap)));
    return (outlay){scaled_plus(usual.mean, scaled_times(share, gap)),
                    scaled_plus(scaled_times(rest, usual.variance), scaled_times(share, spread))};
}

/* A loop taken a geometric number of times, with mean `laps` and so variance laps (1 + laps). */
static outlay over_and_over(outlay lap, odds_scaled laps) {
    odds_scaled spread =
        scaled_times(scaled_plus(scaled_of(1), laps), scaled_times(lap.mean, lap.mean));
    return (outlay){scaled_times(laps, lap.mean),
                    scaled_times(laps, scaled_plus(lap.variance, spread))};
}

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

static void load_row(reducer *r, size_t state) {
    const chain_rules *rules = &r->layout->rules;
    odds_scaled_dd whole = scaled_dd_of(0), cost = scaled_dd_of(r->layout->cost[state]);
    for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
        whole = scaled_dd_plus(whole, scaled_dd_of(rules->move[m].weight));
    }
    r->lowest = SIZE_MAX;
    r->paid_so_far = cost;
    for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
        size_t to = r->place[rules->move[m].to];
        odds_scaled_dd chance = scaled_dd_over(scaled_dd_of(rules->move[m].weight), whole);
        if (r->outlay_to) {
            add_way(r, to, chance, (outlay){.mean = scaled_rounded(cost)});
        } else {
            add_chance(r, to, chance);
        }
        r->lowest = to < r->lowest ? to : r->lowest;
    }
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
    r->room = r->legs + r->legs / 2 + r->touches + 3 * r->layout->live;
    r->leg = odds_resize(r->job, r->leg, r->room, sizeof *r->leg);
    if (r->outlay_to) {
        r->leg_outlay = odds_resize(r->job, r->leg_outlay, r->room, sizeof *r->leg_outlay);
    }
    return r->leg && (r->leg_outlay || !r->outlay_to) ? ODDS_OK : ODDS_NO_MEMORY;
}

/* Stores the row in hand and clears it. Returns the sum of its chances. */
static odds_scaled_dd store_row(reducer *r, size_t row) {
    odds_scaled_dd sum = scaled_dd_of(0);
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
    return sum;
}

/* Stores the row without its loop, which is folded into the ways out. */
static void store_removed_row(reducer *r, size_t row) {
    bool loops = r->leads_to[row];
    r->leads_to[row] = 0;
    odds_scaled_dd leaving = store_row(r, row);
    r->paid[row] = scaled_dd_over(r->paid_so_far, leaving);
    for (size_t l = r->first[row]; l < r->legs; l++) {
        r->leg[l].chance = scaled_dd_over(r->leg[l].chance, leaving);
    }
    if (loops && r->outlay_to) {
        outlay looping = over_and_over(r->outlay_to[row], share_of(r->chance_to[row], leaving));
        for (size_t l = r->first[row]; l < r->legs; l++) {
            r->leg_outlay[l] = one_after_another(looping, r->leg_outlay[l]);
        }
    }
}

/* Reduces and stores the row in hand, in a chain whose first `removed` places are to go. */
static odds_status finish_row(reducer *r, size_t row, size_t removed) {
    if (!pass_through_all(r, row < removed ? row : removed)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_status status = make_room(r);
    if (status != ODDS_OK) {
        return status;
    }
    if (row < removed) {
        store_removed_row(r, row);
    } else {
        store_row(r, row);
    }
    return ODDS_OK;
}

static odds_status reduce(reducer *r, size_t removed) {
    const chain_rules *rules = &r->layout->rules;
    size_t live = r->layout->live, places = live + 2;
    r->place = odds_alloc(r->job, rules->states, sizeof *r->place);
    r->first = odds_alloc(r->job, places, sizeof *r->first);
    r->paid = odds_alloc(r->job, places, sizeof *r->paid);
    r->chance_to = odds_alloc(r->job, places, sizeof *r->chance_to);
    r->leads_to = odds_alloc(r->job, places, sizeof *r->leads_to);
    r->touched = odds_alloc(r->job, places, sizeof *r->touched);
    r->leg = odds_alloc(r->job, places, sizeof *r->leg); /* make_room adds to it */
    if (!r->leg || !r->place || !r->first || !r->paid || !r->chance_to || !r->leads_to ||
        !r->touched) {
        return ODDS_NO_MEMORY;
    }
    chain_number_places(r->layout, r->order, r->place);
    odds_status status = ODDS_OK;
    for (size_t row = 0; row < live && status == ODDS_OK; row++) {
        load_row(r, r->order[row]);
        status = finish_row(r, row, removed);
    }
    return status;
}

/* Back-substitution, which turns each row's `paid` into its mean to the end. */
static chain_outlook read_outlook(reducer *r) {
    size_t live = r->layout->live;
    chain_outlook outlook = {.mean = scaled_dd_value(r->paid[live - 1]).hi};
    for (size_t l = r->first[live - 1]; l < r->legs; l++) {
        *(r->leg[l].to == live ? &outlook.done : &outlook.stuck) =
            scaled_dd_value(r->leg[l].chance).hi;
    }
    for (size_t row = live; row-- > 0;) {
        for (size_t l = r->first[row]; l < r->first[row + 1]; l++) {
            odds_scaled_dd onward = scaled_dd_times(r->leg[l].chance, r->paid[r->leg[l].to]);
            r->paid[row] = scaled_dd_plus(r->paid[row], onward);
        }
        outlook.longest = fmax(outlook.longest, scaled_dd_value(r->paid[row]).hi);
    }
    return outlook;
}

odds_status chain_solve_sparse(const chain_layout *layout, odds_job *job, chain_outlook *outlook,
                               double *sd) {
    odds_mark mark = odds_take_mark(job);
    reducer r = {.layout = layout, .job = job, .order = layout->order};
    r.outlay_to = sd ? odds_alloc(job, layout->live + 2, sizeof *r.outlay_to) : NULL;
    odds_status status = r.outlay_to || !sd ? reduce(&r, layout->live) : ODDS_NO_MEMORY;
    if (status == ODDS_OK) {
        *outlook = read_outlook(&r);
    }
    if (status == ODDS_OK && sd) {
        *sd = scaled_root(r.leg_outlay[r.legs - 1].variance);
    }
    odds_release(job, mark);
    return status;
}

/* Returns how many states are free. */
static size_t put_free_states_first(const chain_layout *layout, size_t *order) {
    size_t free_states = 0;
    for (size_t i = 0; i < layout->live; i++) {
        if (layout->cost[layout->order[i]] == 0) {
            order[free_states++] = layout->order[i];
        }
    }
    for (size_t i = 0, row = free_states; i < layout->live; i++) {
        if (layout->cost[layout->order[i]] > 0) {
            order[row++] = layout->order[i];
        }
    }
    return free_states;
}

/* Moves the rows that remain to the front, and frees the rest of the reducer. */
static void hand_over(reducer *r, size_t removed, chain_paid *out) {
    size_t skipped = r->first[removed];
    out->states = r->layout->live - removed;
    out->first = r->first;
    out->leg = r->leg;
    for (size_t row = 0; row <= out->states + 1; row++) {
        out->first[row] = r->first[removed + row] - skipped;
    }
    for (size_t l = skipped; l < r->legs; l++) {
        out->leg[l - skipped] = (chain_leg){r->leg[l].chance, r->leg[l].to - removed};
    }
    for (size_t row = 0; row < out->states; row++) {
        out->steps[row] = r->layout->cost[r->order[removed + row]] / r->layout->facts.steps.unit;
    }
    void *scratch[] = {r->place, r->paid, r->chance_to, r->leads_to, r->touched};
    for (size_t i = 0; i < sizeof scratch / sizeof *scratch; i++) {
        odds_free(r->job, scratch[i]);
    }
}

static odds_status remove_free_states(const chain_layout *layout, odds_job *job, chain_paid *out) {
    size_t *order = odds_alloc(job, layout->live, sizeof *order);
    out->steps = odds_alloc(job, layout->live, sizeof *out->steps);
    if (!order || !out->steps) {
        return ODDS_NO_MEMORY;
    }
    size_t removed = put_free_states_first(layout, order);
    reducer r = {.layout = layout, .job = job, .order = order};
    odds_status status = reduce(&r, removed);
    if (status != ODDS_OK) {
        return status;
    }
    r.lowest = r.place[layout->rules.from];
    add_chance(&r, r.lowest, scaled_dd_of(1));
    status = finish_row(&r, layout->live, removed);
    if (status == ODDS_OK) {
        hand_over(&r, removed, out);
        odds_free(job, order);
    }
    return status;
}

odds_status chain_remove_free_states(const chain_layout *layout, odds_job *job, chain_paid *out) {
    odds_mark mark = odds_take_mark(job);
    odds_status status = remove_free_states(layout, job, out);
    out->expiry = INFINITY;
    if (status != ODDS_OK) {
        odds_release(job, mark);
        *out = (chain_paid){0};
    }
    return status;
}
