#include "core/chain/frontier.h"

#include "core/chain/frontier_rows.h"
#include "core/chain/paid.h"
#include "core/numeric/search.h"
#include "core/numeric/sum.h"

#include <assert.h>
#include <string.h>

static const double WORK_PER_INSTANT = 40, WORK_PER_LANE = 2, WORK_PER_GROUP = 0.03,
                    WORK_PER_USED_GROUP = 14, WORK_PER_STATE = 3, WORK_PER_LEG = 1.2;
static const double LEAST_SPELL = 1e6, SPELL_SHARE = 0.25;

/* Rounding could add up to 1e-10 over more. */
static const double MOST_INSTANTS = 1e6;

/* So many waiting at once would still fit in memory. */
static const double MOST_ENTRIES = 8e6;

/* Shares this far below those who are done come to 1e-20 of them within the limit of work. */
static const double ROUGH = 1e-30;

/* Places are marked as used a cache line at a time. */
enum { GROUP = 8 };

/* Players in a state. One at the place DUE instead says when those after it will have paid. */
typedef struct {
    double players;
    size_t place;
} entry;

#define DUE SIZE_MAX

/* The players in the states of one cost, who leave in the order that they came. */
typedef struct {
    entry *entry;
    size_t head, tail, room;
    bool is_open; /* it has this instant's DUE */
} lane;

/* At a total where some finish. `pending` is known only for the first `closed` points. */
typedef struct {
    double steps, finishing;
    odds_tails tails;
} point;

struct chain_frontier {
    chain_frontier_rows rows;
    bool is_rough;
    odds_status status; /* memory that runs out within an instant leaves it unfit */

    double *arriving;
    char *is_used;
    lane *lane;
    odds_sum finishing, done, stuck, gained;

    double now, next; /* when someone was next to move as this spell began, and is now */
    double owed;      /* the work of the latest instant, which is paid before the next */
    double instants, spent, work_per_step, instants_per_step;
    point *point;
    size_t points, closed, room;
};

/* Returns the work. */
static inline double share_out(chain_frontier *f, size_t place, double players) {
    const chain_frontier_rows *rows = &f->rows;
    const chain_frontier_row *row = &rows->row[place];
    const double *chance = rows->chance;
    const uint32_t *to = rows->to;
    double *arriving = f->arriving;
    char *is_used = f->is_used;
    size_t begin = row->first, end = row[1].first;
    for (size_t l = begin; l < end; l++) {
        size_t next = to[l];
        arriving[next] += players * chance[l];
        is_used[next / GROUP] = 1;
    }
    if (row->can_end) {
        odds_sum_add(&f->finishing, players * rows->done[place]);
        odds_sum_add(&f->stuck, players * rows->stuck[place]);
    }
    if (rows->gain) {
        odds_sum_add(&f->gained, players / CHAIN_EVERYONE * rows->gain[place]);
    }
    return WORK_PER_STATE + WORK_PER_LEG * (double)(end - begin);
}

static double pay(chain_frontier *f, lane *line, double now) {
    double work = WORK_PER_LANE;
    line->is_open = false;
    if (line->head < line->tail && line->entry[line->head].players == now) {
        const entry *at = line->entry + line->head + 1, *end = line->entry + line->tail;
        for (; at < end && at->place != DUE; at++) {
            work += share_out(f, at->place, at->players);
        }
        line->head = (size_t)(at - line->entry);
    }
    if (line->head > 0 && line->head >= line->tail - line->head) {
        line->tail -= line->head;
        memcpy(line->entry, line->entry + line->head, line->tail * sizeof *line->entry);
        line->head = 0;
    }
    return work;
}

static inline void queue_up(chain_frontier *f, odds_job *job, size_t place, double players) {
    size_t index = f->rows.row[place].lane;
    lane *line = &f->lane[index];
    if (line->tail + 2 > line->room) {
        size_t room = line->room + line->room / 2 + GROUP;
        entry *more = odds_resize(job, line->entry, room, sizeof *more);
        if (!more) {
            f->status = ODDS_NO_MEMORY;
            return;
        }
        line->entry = more;
        line->room = room;
    }
    if (!line->is_open) {
        line->entry[line->tail++] = (entry){f->next + f->rows.steps[index], DUE};
        line->is_open = true;
    }
    line->entry[line->tail++] = (entry){players, place};
}

/* In order of place, so that a free state has all its players before it passes them on. */
static double take_arrivals(chain_frontier *f, odds_job *job) {
    size_t groups = f->rows.places / GROUP + 1;
    double least = fmax(CHAIN_NO_ONE, f->is_rough ? ROUGH * f->done.rounded : 0);
    double work = WORK_PER_GROUP * (double)groups;
    for (size_t group = 0; group < groups; group++) {
        const char *used = f->is_used + group;
        used = *used ? used : memchr(used, 1, groups - group);
        if (!used) {
            break;
        }
        group = (size_t)(used - f->is_used);
        for (size_t place = group * GROUP; place < (group + 1) * GROUP; place++) {
            double players = f->arriving[place];
            f->arriving[place] = 0;
            if (players >= least && place < f->rows.free_places) {
                work += share_out(f, place, players);
            } else if (players >= least) {
                queue_up(f, job, place, players);
            }
        }
        f->is_used[group] = 0;
        work += WORK_PER_USED_GROUP;
    }
    return work;
}

static void add_point(chain_frontier *f, odds_job *job, double finishing) {
    if (f->points == f->room) {
        point *more = odds_resize(job, f->point, 2 * f->room + GROUP, sizeof *more);
        if (!more) {
            f->status = ODDS_NO_MEMORY;
            return;
        }
        f->point = more;
        f->room = 2 * f->room + GROUP;
    }
    odds_sum_add(&f->done, finishing);
    f->point[f->points++] = (point){f->next, finishing, {.done = odds_sum_value(f->done)}};
}

/* Moves all who are due at `next`. Returns the work. */
static double take_instant(chain_frontier *f, odds_job *job) {
    double work = WORK_PER_INSTANT, next = INFINITY;
    f->finishing = (odds_sum){0};
    for (size_t i = 0; i < f->rows.lanes; i++) {
        work += pay(f, &f->lane[i], f->next);
    }
    work += take_arrivals(f, job);
    if (f->finishing.rounded > 0) {
        add_point(f, job, odds_sum_value(f->finishing));
    }
    for (const lane *line = f->lane; line < f->lane + f->rows.lanes; line++) {
        if (line->head < line->tail && line->entry[line->head].players < next) {
            next = line->entry[line->head].players;
        }
    }
    f->next = next;
    f->instants++;
    return work;
}

odds_status chain_frontier_advance(chain_frontier *f, odds_job *job, double steps) {
    double spell = LEAST_SPELL + SPELL_SHARE * f->spent, work = 0, instants = f->instants;
    odds_status status = f->status;
    while (status == ODDS_OK && f->next <= steps && isfinite(f->next) && work < spell) {
        if (f->instants >= MOST_INSTANTS || f->next >= ODDS_MAX_COUNT ||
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
    bool is_too_long = f->instants + left * f->instants_per_step > MOST_INSTANTS;
    return is_too_long || f->status != ODDS_OK ? INFINITY : left * f->work_per_step;
}

/* Each state's players times its `worth`, or times 1. */
static odds_sum add_waiting(const chain_frontier *f, const double *worth, odds_sum sum) {
    for (const lane *line = f->lane; line < f->lane + f->rows.lanes; line++) {
        for (size_t i = line->head; i < line->tail; i++) {
            entry at = line->entry[i];
            if (at.place != DUE) {
                odds_sum_add(&sum,
                             worth ? at.players / CHAIN_EVERYONE * worth[f->rows.order[at.place]]
                                   : at.players);
            }
        }
    }
    return sum;
}

/* The upper tail is those still playing, plus the later finishers: never 1 minus the lower. Their
 * sum drifts from 1 as the chances were rounded, which dividing by it mostly undoes. */
static void close_points(chain_frontier *f) {
    odds_sum pending = add_waiting(f, NULL, f->stuck);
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
    return odds_sum_value(worth ? add_waiting(f, worth, f->gained) : f->gained);
}

odds_status chain_frontier_new(const chain_layout *layout, const double *gain, bool is_rough,
                               odds_job *job, chain_frontier **out) {
    odds_mark mark = odds_take_mark(job);
    chain_frontier *f = odds_alloc(job, 1, sizeof *f);
    odds_status status = f ? chain_frontier_rows_of(layout, gain, job, &f->rows) : ODDS_NO_MEMORY;
    if (status == ODDS_OK) {
        f->arriving = odds_alloc(job, layout->live + GROUP, sizeof *f->arriving);
        f->is_used = odds_alloc(job, layout->live / GROUP + 1, sizeof *f->is_used);
        f->lane = odds_alloc(job, f->rows.lanes, sizeof *f->lane);
        status = f->arriving && f->is_used && f->lane ? ODDS_OK : ODDS_NO_MEMORY;
    }
    if (status != ODDS_OK) {
        odds_release(job, mark);
        return status;
    }
    f->is_rough = is_rough;
    f->arriving[f->rows.start] = CHAIN_EVERYONE;
    f->is_used[f->rows.start / GROUP] = 1;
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
    if (!at || !odds_spend(job, WORK_PER_STATE * (double)rules->first[rules->states])) {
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
        sharing += totals * (WORK_PER_USED_GROUP + WORK_PER_STATE + WORK_PER_LEG * (double)moves);
    }
    double instants = fmin(entries, fmax(at[layout->live].latest, at[layout->live + 1].latest) + 1);
    if (entries <= MOST_ENTRIES && instants <= MOST_INSTANTS) {
        *work = sharing + instants * (WORK_PER_INSTANT + WORK_PER_GROUP * (double)layout->live);
    }
    odds_free(job, at);
    return ODDS_OK;
}
