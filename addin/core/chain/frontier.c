#include "core/chain/frontier.h"

#include "core/chain/frontier_kernel.h"
#include "core/chain/paid.h"
#include "core/numeric/search.h"

#include <assert.h>

static const double WORK_PER_INSTANT = 60, WORK_PER_LANE = 2, WORK_PER_GROUP = 0.03,
                    WORK_PER_RUN = 15;

/* At the most, for a state that is alone in its group. */
static const double WORK_PER_STATE = 40, WORK_PER_MOVE = 2.5;

static const double LEAST_SPELL = 1e6, SPELL_SHARE = 0.25;

/* So many waiting at once would still fit in memory. */
static const double MOST_ENTRIES = 1e6;

/* The limit of work allows 1e10 shares to be dropped: each this far below those done, or everyone.
 */
static const double ROUGH = 1e-30, BULK = 1e-24 * CHAIN_BULK_CHANCE;

/* The players in the states of one cost, who leave in the order that they came. */
typedef struct {
    chain_entry *entry;
    size_t head, tail, room;
    bool is_open; /* it has this instant's due time */
} lane;

/* At a total where some finish. `pending` is known only for the first `closed` points. */
typedef struct {
    double steps, finishing;
    odds_tails tails;
} point;

struct chain_frontier {
    chain_arrivals at;
    chain_keeping keeps;
    odds_status status; /* memory that runs out within an instant leaves it unfit */

    lane *lane;
    odds_sum done;

    double now, next; /* when someone was next to move as this spell began, and is now */
    double owed;      /* the work of the latest instant, which is paid before the next */
    double instants, spent, work_per_step, instants_per_step;
    point *point;
    size_t points, closed, room;
};

static double due_time(const lane *line) {
    return line->head < line->tail ? line->entry[line->head].players[0] : INFINITY;
}

static double pay(chain_frontier *f, const odds_job *job, lane *line) {
    double work = WORK_PER_LANE;
    line->is_open = false;
    if (due_time(line) == f->next) {
        const chain_entry *entry = line->entry + line->head + 1;
        work +=
            WORK_PER_RUN + ODDS_PICK(job, chain_move_on)(&f->at, &entry, line->entry + line->tail);
        line->head = (size_t)(entry - line->entry);
    }
    if (line->head > 0 && line->head >= line->tail - line->head) {
        line->tail -= line->head;
        memcpy(line->entry, line->entry + line->head, line->tail * sizeof *line->entry);
        line->head = 0;
    }
    return work;
}

/* For a run of used groups of one lane. */
static double queue_up(chain_frontier *f, odds_job *job, size_t begin, size_t end, double least) {
    size_t index = f->at.rows.group[begin].lane;
    lane *line = &f->lane[index];
    size_t needed = line->tail + 1 + (end - begin);
    if (needed > line->room) {
        chain_entry *more = odds_resize(job, line->entry, needed + needed / 2, sizeof *more);
        if (!more) {
            f->status = ODDS_NO_MEMORY;
            return 0;
        }
        *line = (lane){more, line->head, line->tail, needed + needed / 2, line->is_open};
    }
    chain_entry *first = line->entry + line->tail + !line->is_open, *entry = first;
    double work = ODDS_PICK(job, chain_take)(&f->at, begin, end, least, &entry);
    if (entry > first) {
        if (!line->is_open) {
            first[-1] = (chain_entry){.players = {f->next + f->at.rows.steps[index]}};
        }
        line->tail = (size_t)(entry - line->entry);
        line->is_open = true;
    }
    return WORK_PER_RUN + work;
}

static double take_arrivals(chain_frontier *f, odds_job *job) {
    const chain_frontier_rows *rows = &f->at.rows;
    double least = fmax(f->keeps == CHAIN_BULK ? BULK * CHAIN_EVERYONE : CHAIN_NO_ONE,
                        f->keeps == CHAIN_BOTH_TAILS ? 0 : ROUGH * f->done.rounded);
    double work =
        WORK_PER_GROUP * (double)rows->groups + ODDS_PICK(job, chain_pass_free)(&f->at, least);
    size_t last = rows->groups - 1, begin = chain_next_used(&f->at, rows->free_groups, last);
    while (begin < last) {
        size_t end = begin + 1;
        while (end < last && f->at.is_used[end] &&
               rows->group[end].lane == rows->group[begin].lane) {
            end++;
        }
        work += queue_up(f, job, begin, end, least);
        begin = chain_next_used(&f->at, end, last);
    }
    return work;
}

static void add_point(chain_frontier *f, odds_job *job, double finishing) {
    if (f->points == f->room) {
        point *more = odds_resize(job, f->point, 2 * f->room + 1, sizeof *more);
        if (!more) {
            f->status = ODDS_NO_MEMORY;
            return;
        }
        f->point = more;
        f->room = 2 * f->room + 1;
    }
    odds_sum_add(&f->done, finishing);
    f->point[f->points++] = (point){f->next, finishing, {.done = odds_sum_value(f->done)}};
}

/* Moves all who are due at `next`. Returns the work. */
static double take_instant(chain_frontier *f, odds_job *job) {
    double work = WORK_PER_INSTANT, next = INFINITY;
    f->at.finishing = (odds_sum){0};
    for (size_t i = 0; i < f->at.rows.lanes; i++) {
        work += pay(f, job, &f->lane[i]);
    }
    work += take_arrivals(f, job);
    if (f->at.finishing.rounded > 0) {
        add_point(f, job, odds_sum_value(f->at.finishing));
    }
    for (const lane *line = f->lane; line < f->lane + f->at.rows.lanes; line++) {
        next = due_time(line) < next ? due_time(line) : next;
    }
    f->next = next;
    f->instants++;
    return work;
}

odds_status chain_frontier_advance(chain_frontier *f, odds_job *job, double steps) {
    double spell = LEAST_SPELL + SPELL_SHARE * f->spent, work = 0, instants = f->instants;
    odds_status status = f->status;
    while (status == ODDS_OK && f->next <= steps && isfinite(f->next) && work < spell) {
        if (f->instants >= CHAIN_MOST_INSTANTS || f->next >= ODDS_MAX_COUNT ||
            !odds_spend(job, f->owed)) {
            status = ODDS_TOO_MUCH_WORK;
        } else {
            f->owed = take_instant(f, job);
            work += f->owed;
            status = f->status;
        }
    }
    f->spent += work;
    if (work > 0) {
        f->work_per_step = work / (f->next - f->now);
        f->instants_per_step = (f->instants - instants) / (f->next - f->now);
        f->now = f->next;
    }
    return status;
}

bool chain_frontier_has(const chain_frontier *f, double steps) {
    return f && f->status == ODDS_OK && (steps < f->next || isinf(f->next));
}

double chain_frontier_spent(const chain_frontier *f) {
    return f ? f->spent : 0;
}

double chain_frontier_work(const chain_frontier *f, double steps) {
    if (!f || steps < f->next || isinf(f->next)) {
        return 0;
    }
    double left = steps - f->next + 1;
    bool is_too_long = f->instants + left * f->instants_per_step > CHAIN_MOST_INSTANTS;
    return is_too_long || f->status != ODDS_OK ? INFINITY : left * f->work_per_step;
}

/* Each state's players times its `worth`, or times 1. */
static odds_sum add_waiting(const chain_frontier *f, const double *worth, odds_sum sum) {
    for (const lane *line = f->lane; line < f->lane + f->at.rows.lanes; line++) {
        for (size_t i = line->head * CHAIN_GROUP; i < line->tail * CHAIN_GROUP; i++) {
            const chain_entry *entry = &line->entry[i / CHAIN_GROUP];
            double players = entry->group > 0 ? entry->players[i % CHAIN_GROUP] : 0;
            size_t place = entry->group * CHAIN_GROUP + i % CHAIN_GROUP;
            odds_sum_add(&sum, worth ? players / CHAIN_EVERYONE * worth[f->at.rows.state[place]]
                                     : players);
        }
    }
    return sum;
}

/* The upper tail is those still playing, plus the later finishers: never 1 minus the lower. Their
 * sum drifts from 1 as the chances were rounded, which dividing by it mostly undoes. */
static void close_points(chain_frontier *f) {
    odds_sum pending = add_waiting(f, NULL, f->at.stuck);
    for (size_t i = f->points; i-- > f->closed;) {
        odds_tails *tails = &f->point[i].tails;
        double all = tails->done + odds_sum_value(pending);
        *tails = (odds_tails){tails->done / all, odds_sum_value(pending) / all};
        odds_sum_add(&pending, f->point[i].finishing);
    }
    f->closed = f->points;
}

odds_tails chain_frontier_tails(chain_frontier *f, double steps) {
    assert(chain_frontier_has(f, steps));
    if (f->closed < f->points) {
        close_points(f);
    }
    odds_search past = {.fails = -1, .holds = (double)f->points};
    while (odds_search_whole(&past)) {
        odds_search_tell(&past, f->point[(size_t)past.at].steps > steps);
    }
    return past.fails < 0 ? (odds_tails){0, 1} : f->point[(size_t)past.fails].tails;
}

double chain_frontier_reward(const chain_frontier *f, const double *worth) {
    return odds_sum_value(worth ? add_waiting(f, worth, f->at.gained) : f->at.gained);
}

odds_status chain_frontier_new(const chain_layout *layout, const double *gain, chain_keeping keeps,
                               odds_job *job, chain_frontier **out) {
    odds_mark mark = odds_take_mark(job);
    chain_frontier *f = odds_alloc(job, 1, sizeof *f);
    odds_status status =
        f ? chain_frontier_rows_of(layout, gain, job, &f->at.rows) : ODDS_NO_MEMORY;
    if (status == ODDS_OK) {
        f->at.arriving = odds_alloc(job, f->at.rows.groups, CHAIN_GROUP * sizeof *f->at.arriving);
        f->at.is_used = odds_alloc(job, f->at.rows.groups, sizeof *f->at.is_used);
        f->lane = odds_alloc(job, f->at.rows.lanes, sizeof *f->lane);
        status = f->at.arriving && f->at.is_used && f->lane ? ODDS_OK : ODDS_NO_MEMORY;
    }
    if (status != ODDS_OK) {
        odds_release(job, mark);
        return status;
    }
    f->keeps = keeps;
    f->at.arriving[f->at.rows.start] = CHAIN_EVERYONE;
    f->at.is_used[f->at.rows.start / CHAIN_GROUP] = 1;
    *out = f;
    return ODDS_OK;
}

/* The totals at which a state can be entered. */
typedef struct {
    double earliest, latest, ways;
} window;

odds_status chain_frontier_bound(const chain_layout *layout, odds_job *job, double *work) {
    const chain_rules *rules = &layout->rules;
    *work = INFINITY;
    if (layout->components < layout->live) {
        return ODDS_OK;
    }
    window *at = odds_alloc(job, layout->live + 2, sizeof *at);
    if (!at || !odds_spend(job, WORK_PER_MOVE * (double)rules->first[rules->states])) {
        return at ? ODDS_TOO_MUCH_WORK : ODDS_NO_MEMORY;
    }
    at[0].ways = 1;
    double entries = 0, sharing = 0;
    for (size_t row = 0; row < layout->live; row++) {
        size_t state = layout->order[row], moves = rules->first[state + 1] - rules->first[state];
        double steps = layout->cost[state] / layout->facts.steps.unit;
        double totals = fmin(at[row].ways, at[row].latest - at[row].earliest + 1);
        for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
            window *next = &at[layout->place[rules->move[m].to]];
            double earliest = at[row].earliest + steps, latest = at[row].latest + steps;
            totals = next == &at[row] && steps > 0 ? INFINITY : totals;
            *next =
                (window){next->ways > 0 && next->earliest < earliest ? next->earliest : earliest,
                         next->latest > latest ? next->latest : latest, next->ways + totals};
        }
        entries += totals;
        sharing += totals * (WORK_PER_STATE + WORK_PER_MOVE * (double)moves);
    }
    double instants = fmin(entries, fmax(at[layout->live].latest, at[layout->live + 1].latest) + 1);
    if (entries <= MOST_ENTRIES && instants <= CHAIN_MOST_INSTANTS) {
        *work = sharing + instants * (WORK_PER_INSTANT + WORK_PER_GROUP * (double)layout->live);
    }
    odds_free(job, at);
    return ODDS_OK;
}
