#include "core/chain/frontier_kernel.h"

#include "core/chain/paid.h"

static const double WORK_PER_GROUP = 3, WORK_PER_STRIP = 3, WORK_PER_STATE = 2, WORK_PER_LEG = 1.3;

static inline double dot(const double *players, double scale, const double *chance) {
    odds_vector sum = odds_load(players) * scale * odds_load(chance);
#pragma GCC unroll 4
    for (size_t i = ODDS_LANES; i < CHAIN_GROUP; i += ODDS_LANES) {
        sum = odds_muladd(odds_load(players + i) * scale, odds_load(chance + i), sum);
    }
    return odds_add_lanes(sum);
}

static inline void move_alone(const chain_arrivals *to, size_t place, double players) {
    const double *chance = to->rows.chance;
    const uint32_t *next = to->rows.to;
    double *arriving = to->arriving;
    char *is_used = to->is_used;
    for (size_t l = to->rows.first[place], end = to->rows.first[place + 1]; l < end; l++) {
        size_t at = next[l];
        arriving[at] += players * chance[l];
        is_used[at / CHAIN_GROUP] = 1;
    }
}

static inline void move_in_strip(double *arriving, char *is_used, const chain_strip *strip,
                                 const double *players) {
    size_t at = strip->to;
    if (strip->is_column) {
        arriving[at] += dot(players, 1, strip->chance);
    } else {
#pragma GCC unroll 4
        for (size_t i = 0; i < CHAIN_GROUP; i += ODDS_LANES) {
            odds_store(arriving + at + i,
                       odds_muladd(odds_load(players + i), odds_load(strip->chance + i),
                                   odds_load(arriving + at + i)));
        }
        is_used[(at + CHAIN_GROUP - 1) / CHAIN_GROUP] = 1;
    }
    is_used[at / CHAIN_GROUP] = 1;
}

static inline void add_ends(chain_arrivals *to, size_t group, const double *players) {
    size_t place = group * CHAIN_GROUP;
    if (to->rows.group[group].can_end) {
        odds_sum_add(&to->finishing, dot(players, 1, to->rows.done + place));
        odds_sum_add(&to->stuck, dot(players, 1, to->rows.stuck + place));
    }
    if (to->rows.gain) {
        odds_sum_add(&to->gained, dot(players, 1 / CHAIN_EVERYONE, to->rows.gain + place));
    }
}

__attribute__((flatten)) double
ODDS_KERNEL(chain_move_on)(chain_arrivals *to, const chain_entry **entry, const chain_entry *end) {
    chain_arrivals local = *to;
    const chain_entry *at = *entry;
    size_t strips = 0, states = 0, legs = 0;
    for (; at < end && at->group > 0; at++) {
        const size_t *first = local.rows.first + at->group * CHAIN_GROUP;
        for (size_t i = 0; first[i] < first[CHAIN_GROUP]; i++, states++) {
            if (at->players[i] > 0) {
                move_alone(&local, at->group * CHAIN_GROUP + i, at->players[i]);
                legs += first[i + 1] - first[i];
            }
        }
        add_ends(&local, at->group, at->players);
        const chain_group *group = &local.rows.group[at->group];
        for (size_t k = group->first_strip; k < group[1].first_strip; k++, strips++) {
            move_in_strip(local.arriving, local.is_used, &local.rows.strip[k], at->players);
        }
    }
    double work = WORK_PER_GROUP * (double)(at - *entry) + WORK_PER_STRIP * (double)strips;
    *entry = at;
    *to = local;
    return work + WORK_PER_STATE * (double)states + WORK_PER_LEG * (double)legs;
}

/* In order of place, so that a state has all its players before it passes them on. */
double ODDS_KERNEL(chain_pass_free)(chain_arrivals *to, double least) {
    size_t end = to->rows.free_groups, groups = 0, legs = 0;
    for (size_t group = chain_next_used(to, 0, end); group < end; groups++) {
        double *players = to->arriving + group * CHAIN_GROUP;
        const size_t *first = to->rows.first + group * CHAIN_GROUP;
        for (size_t i = 0; i < CHAIN_GROUP; i++) {
            if (players[i] >= least) {
                move_alone(to, group * CHAIN_GROUP + i, players[i]);
                legs += first[i + 1] - first[i];
            }
        }
        add_ends(to, group, players);
        memset(players, 0, CHAIN_GROUP * sizeof *players);
        to->is_used[group++] = 0;
        group = to->is_used[group] ? group : chain_next_used(to, group, end);
    }
    return (WORK_PER_GROUP + CHAIN_GROUP * WORK_PER_STATE) * (double)groups +
           WORK_PER_LEG * (double)legs;
}

double ODDS_KERNEL(chain_take)(chain_arrivals *from, size_t begin, size_t end, double least,
                               chain_entry **entry) {
    chain_entry *at = *entry;
    double *arriving = from->arriving + begin * CHAIN_GROUP;
    for (size_t group = begin; group < end; group++) {
        odds_vector all = odds_splat(0);
#pragma GCC unroll 4
        for (size_t i = 0; i < CHAIN_GROUP; i += ODDS_LANES, arriving += ODDS_LANES) {
            odds_vector players = odds_load(arriving);
            players = (odds_vector)((odds_bits)players & (players >= least));
            odds_store(at->players + i, players);
            odds_store(arriving, odds_splat(0));
            all += players;
        }
        at->group = group;
        at += odds_add_lanes(all) > 0;
    }
    memset(from->is_used + begin, 0, end - begin);
    *entry = at;
    return WORK_PER_GROUP * (double)(end - begin);
}
