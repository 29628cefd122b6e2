/* The inner loops of frontier.h. Each returns its work. */
#ifndef LOOTODDS_CORE_CHAIN_FRONTIER_KERNEL_H
#define LOOTODDS_CORE_CHAIN_FRONTIER_KERNEL_H

#include "core/base/kernel.h"
#include "core/chain/frontier_rows.h"
#include "core/numeric/sum.h"

/* The players in a group. One for the empty group 0 instead holds when those after it are due. */
typedef struct {
    double players[CHAIN_GROUP];
    size_t group;
} chain_entry;

/* Where players go at one total. */
typedef struct {
    chain_frontier_rows rows;
    double *arriving; /* by place */
    char *is_used;    /* by group */
    odds_sum finishing, stuck, gained;
} chain_arrivals;

/* Moves on the players of `*entry` and those after it, up to `end` or the next due time. */
ODDS_DECLARE_KERNEL(double, chain_move_on,
                    (chain_arrivals * to, const chain_entry **entry, const chain_entry *end));

/* Passes on the players in free states. Fewer than `least` in a state are dropped. */
ODDS_DECLARE_KERNEL(double, chain_pass_free, (chain_arrivals * to, double least));

/* Takes the arrivals in the groups from `begin` up to `end`, which are all used, into entries from
 * `*entry` on. A group with fewer than `least` in each state gets none. */
ODDS_DECLARE_KERNEL(double, chain_take,
                    (chain_arrivals * from, size_t begin, size_t end, double least,
                     chain_entry **entry));

/* The first used group from `group` up to `end`, or else `end`. */
static inline size_t chain_next_used(const chain_arrivals *at, size_t group, size_t end) {
    const char *used = group < end ? memchr(at->is_used + group, 1, end - group) : NULL;
    return used ? (size_t)(used - at->is_used) : end;
}

#endif
