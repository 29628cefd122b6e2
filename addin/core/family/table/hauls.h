/* A haul is the distribution of what some rolls give, as counts by kind. Units past a kind's size
 * are not counted. Of alike items it counts the different ones, which by symmetry are any set of
 * that many with equal chance. Nothing here subtracts, so small chances keep their accuracy. */
#ifndef LOOTODDS_CORE_FAMILY_TABLE_HAULS_H
#define LOOTODDS_CORE_FAMILY_TABLE_HAULS_H

#include "core/dist/pmf.h"
#include "core/family/table/kinds.h"

typedef struct {
    table_counts counts;
    double chance;
} table_outcome;

/* In the job's memory. One that is finished is in rising order, and sums to 1. */
typedef struct {
    table_outcome *at;
    size_t count, room;
} table_haul;

/* Adds up the chances of like outcomes. */
typedef struct {
    table_haul sum;
    struct table_slot *slot;
    uint32_t stamp;
} table_tally;

/* How many of some alike items are new to a player who owns `owned`, which is 0 until it is known.
 */
typedef struct {
    odds_pmf row;
    int64_t owned;
} table_fresh;

/* After a failure, which stays in `status`, every function does nothing and gives an empty haul. */
typedef struct {
    const table_kinds *kinds;
    odds_job *job;
    odds_status status;
    int slot_bits;

    table_tally product, overlap;
    table_fresh *fresh[TABLE_MAX_KINDS]; /* by kind, and by the number drawn */

    /* The last answer of table_after, which is worked out one kind at a time: stage k has added the
     * counts owned of the kinds before k. A question that shares those starts from there. */
    table_haul stage[TABLE_MAX_KINDS + 1], stage_memory[TABLE_MAX_KINDS];
    table_counts owned;
} table_algebra;

void table_algebra_start(table_algebra *algebra, odds_job *job, const table_kinds *kinds);

void table_tally_start(table_algebra *algebra, table_tally *tally);
void table_tally_add(table_algebra *algebra, table_tally *tally, table_counts counts,
                     double chance);
void table_tally_mix(table_algebra *algebra, table_tally *tally, double weight, table_haul haul);

/* Replaces `haul`, which may be {0}, with the tally's sum, and finishes it. */
void table_tally_finish(table_algebra *algebra, table_tally *tally, table_haul *haul);

/* What a player holds after `gain`, not settled. It lasts until the algebra's next use. */
table_haul table_after(table_algebra *algebra, table_counts owned, table_haul gain);

/* Replaces `haul` with what it and `other`, which may be the same, give together. */
void table_join(table_algebra *algebra, table_haul *haul, table_haul other);

/* The row of a haul of one kind, out of PMF_ONE. */
odds_status table_haul_as_pmf(odds_job *job, table_haul haul, odds_pmf *out);

#endif
