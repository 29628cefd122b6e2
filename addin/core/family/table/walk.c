/* The share of players at each combination of counts is moved by one roll at a time. A roll has a
 * move or two for each kind, where a whole try of several slots has hundreds, which do not fit in
 * memory. But a table is applied anew for each call of it, so this suits shallow tables. */
#include "core/family/table/walk.h"

#include "core/dist/pmf.h"
#include "core/model/moments_from_tails.h"
#include "core/numeric/sum.h"

#include <math.h>
#include <string.h>

static const double WORK_PER_SHARE = 1, WORK_PER_ROW = 3;

/* A walk that would take more of the work that is left than this gives way to the chain. */
static const double MOST_OF_WORK = 0.75;

/* The depth bounds the recursion, and the tries bound the rounding. */
enum { MOST_DEPTH = 16, MOST_TRIES = 4096 };

typedef struct {
    const table_set *set;
    const table_kinds *kinds;
    odds_standby chain;
    odds_job *job;
    odds_status status;

    size_t states, stride[TABLE_MAX_KINDS];
    double work; /* for one try */
    size_t depth;

    double *share;  /* out of PMF_ONE, and then two rows of scratch for each depth */
    odds_pmf fresh; /* scratch */
    odds_tails tails[MOST_TRIES + 1];
    size_t tries;
} walker;

static size_t kind_of(const walker *w, const table_row *row) {
    return row->is_table ? TABLE_NO_KIND : w->kinds->kind_of[row->entry];
}

static bool is_for_each(const walker *w, const table_roll *roll) {
    return roll->end - roll->first == 1 && !w->set->row[roll->first].is_table;
}

static void add_scaled(double *restrict sum, double weight, const double *restrict term,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        sum[i] += weight * term[i];
    }
}

/* Moves a share of those who own `owned` of a kind to `gained` more. */
static void move(const walker *w, size_t k, int64_t owned, int64_t gained, double chance,
                 const double *from, double *to) {
    size_t run = w->stride[k], period = run * ((size_t)w->kinds->kind[k].size + 1);
    for (size_t at = (size_t)owned * run; at < w->states && chance > 0; at += period) {
        add_scaled(to + at + (size_t)gained * run, chance, from + at, run);
    }
}

/* One of the kind's items, each with this chance. */
static void draw_one(const walker *w, size_t k, double chance, const double *from, double *to) {
    int64_t size = w->kinds->kind[k].size;
    for (int64_t owned = 0; owned <= size; owned++) {
        move(w, k, owned, 0, chance * (double)owned, from, to);
        move(w, k, owned, 1, chance * (double)(size - owned), from, to);
    }
}

static void draw_each(walker *w, size_t k, const table_roll *roll, const double *from, double *to) {
    int64_t size = w->kinds->kind[k].size;
    for (int64_t owned = 0; owned <= size && w->status == ODDS_OK; owned++) {
        double lacking = (double)(size - owned);
        pmf_rolls rolls = {lacking, w->set->row[roll->first].chance, roll->nothing, 0, lacking};
        w->status = pmf_binomial(&w->fresh, w->job, rolls, PMF_DEEPEST);
        for (int64_t i = 0; i < w->fresh.count && w->status == ODDS_OK; i++) {
            move(w, k, owned, w->fresh.first + i, w->fresh.weight[i] / PMF_ONE, from, to);
        }
    }
}

static void roll_table(walker *w, size_t table, double *share, double *scratch);

static void call_table(walker *w, const table_row *row, const double *from, double *to,
                       double *scratch) {
    memcpy(scratch, from, w->states * sizeof *from);
    for (int64_t times = 0; times <= (int64_t)row->max; times++) {
        if (times > 0) {
            roll_table(w, row->entry, scratch, scratch + w->states);
        }
        if (times >= (int64_t)row->min) {
            add_scaled(to, row->chance / (row->max - row->min + 1), scratch, w->states);
        }
    }
}

static void roll_table(walker *w, size_t table, double *share, double *scratch) {
    const table_set *set = w->set;
    for (size_t i = set->first_roll[table]; i < set->first_roll[table + 1]; i++) {
        const table_roll *roll = &set->roll[i];
        const table_row *first = &set->row[roll->first], *end = &set->row[roll->end];
        if (is_for_each(w, roll) && kind_of(w, first) == TABLE_NO_KIND) {
            continue;
        }
        memset(scratch, 0, w->states * sizeof *scratch);
        if (is_for_each(w, roll)) {
            draw_each(w, kind_of(w, first), roll, share, scratch);
        } else {
            add_scaled(scratch, roll->nothing, share, w->states);
        }
        for (const table_row *row = first; row < end && !is_for_each(w, roll); row++) {
            if (row->is_table) {
                call_table(w, row, share, scratch, scratch + w->states);
            } else if (kind_of(w, row) != TABLE_NO_KIND) {
                draw_one(w, kind_of(w, row), row->chance, share, scratch);
            }
        }
        memcpy(share, scratch, w->states * sizeof *share);
    }
}

/* Scales the shares to their whole again, and drops those that would turn denormal. */
static odds_tails take_stock(walker *w) {
    const table_kinds *kinds = w->kinds;
    int64_t count[TABLE_MAX_KINDS] = {0}, owned = 0;
    odds_sum done = {0}, pending = {0};
    for (size_t state = 0; state < w->states; state++) {
        odds_sum_add(owned >= (int64_t)kinds->to_finish ? &done : &pending, w->share[state]);
        size_t k = kinds->count - 1;
        for (; k > 0 && count[k] == kinds->kind[k].size; k--) {
            owned -= count[k];
            count[k] = 0;
        }
        count[k]++, owned++;
    }
    double whole = odds_sum_value(done) + odds_sum_value(pending), scale = PMF_ONE / whole;
    for (size_t state = 0; state < w->states; state++) {
        w->share[state] = w->share[state] < PMF_DEEPEST ? 0 : w->share[state] * scale;
    }
    return (odds_tails){odds_sum_value(done) / whole, odds_sum_value(pending) / whole};
}

static bool can_reach(const walker *w, const odds_job *job, double tries) {
    return w->status == ODDS_OK && w->depth <= MOST_DEPTH && tries <= MOST_TRIES &&
           (tries - (double)w->tries) * w->work <= MOST_OF_WORK * job->work_left;
}

static odds_status walk_to(walker *w, odds_job *job, size_t tries) {
    if (!w->share) {
        w->share = odds_alloc(job, w->states, (2 * w->depth + 1) * sizeof *w->share);
        if (!w->share) {
            return ODDS_NO_MEMORY;
        }
        w->share[0] = PMF_ONE;
        w->tails[0] = (odds_tails){0, 1};
    }
    w->job = job;
    while (w->tries < tries) {
        if (!odds_spend(job, w->work)) {
            return ODDS_TOO_MUCH_WORK;
        }
        roll_table(w, w->set->tables - 1, w->share, w->share + w->states);
        if (w->status != ODDS_OK) {
            return w->status;
        }
        w->tails[++w->tries] = take_stock(w);
    }
    return ODDS_OK;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    walker *w = model->state;
    if (tries > (double)w->tries && !can_reach(w, job, tries)) {
        return odds_standby_tails(&w->chain, job, tries, out);
    }
    odds_status status = walk_to(w, job, (size_t)tries);
    *out = w->tails[(size_t)tries];
    return status;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    walker *w = model->state;
    odds_status status = odds_standby_moments(&w->chain, job, with_sd, out);
    return status == ODDS_NO_MEMORY ? odds_moments_from_tails(model, job, (odds_moments){1, 1}, out)
                                    : status;
}

/* What one roll of a table costs. */
typedef struct {
    double work;
    size_t depth;
} table_cost;

static void add_roll_cost(const walker *w, const table_roll *roll, const table_cost *known,
                          table_cost *cost) {
    double pass = WORK_PER_SHARE * (double)w->states, passes = 0;
    for (const table_row *row = w->set->row + roll->first; row < w->set->row + roll->end; row++) {
        size_t k = kind_of(w, row);
        if (row->is_table) {
            cost->work += row->max * known[row->entry].work;
            cost->depth =
                known[row->entry].depth < cost->depth ? cost->depth : known[row->entry].depth + 1;
            passes += row->max - row->min + 1;
        } else if (k != TABLE_NO_KIND) {
            passes += is_for_each(w, roll) ? 1 + (double)w->kinds->kind[k].size / 2 : 2;
        }
        cost->work += WORK_PER_ROW;
    }
    cost->work += passes > 0 ? pass * (passes + 1) : 0;
}

odds_status table_prepare_walk(odds_job *job, const table_set *set, const table_kinds *kinds,
                               odds_standby chain, odds_model *model) {
    static const odds_methods METHODS = {.moments = moments, .tails = tails};
    walker *w = odds_alloc(job, 1, sizeof *w);
    table_cost *cost = odds_alloc(job, set->tables, sizeof *cost);
    if (!w || !cost) {
        return ODDS_NO_MEMORY;
    }
    w->set = set;
    w->kinds = kinds;
    w->chain = chain;
    w->states = 1;
    for (size_t k = kinds->count; k-- > 0;) {
        w->stride[k] = w->states;
        w->states *= (size_t)kinds->kind[k].size + 1;
    }
    for (size_t table = 0; table < set->tables; table++) {
        cost[table].depth = 1;
        for (size_t i = set->first_roll[table]; i < set->first_roll[table + 1]; i++) {
            add_roll_cost(w, &set->roll[i], cost, &cost[table]);
        }
    }
    w->work = cost[set->tables - 1].work + 4 * WORK_PER_SHARE * (double)w->states;
    w->depth = cost[set->tables - 1].depth;
    odds_free(job, cost);
    *model = (odds_model){
        .methods = &METHODS, .state = w, .worst = INFINITY, .progress_never_hurts = true};
    return ODDS_OK;
}
