/* A LOOT set as its methods see it: only the rows that are missing and can drop. */
#ifndef LOOTODDS_CORE_FAMILY_LOOT_STATE_H
#define LOOTODDS_CORE_FAMILY_LOOT_STATE_H

#include "core/dist/cauchy.h"
#include "core/family/loot/loot.h"
#include "core/family/loot/poisson_binomial.h"

static inline bool loot_rows_are_equal(const loot_row *a, const loot_row *b) {
    return a->chance == b->chance && a->miss == b->miss && a->missing == b->missing;
}

/* Two rows or more, of which a roll gives at most one. */
typedef struct {
    const loot_row *row;
    size_t rows;
    double nothing; /* the chance of none of them */

    cauchy_sum cauchy;

    /* Made when first needed. Entry j is the COUPON that is done with j of these rows to spare. */
    odds_model *sparing;
} loot_group;

typedef struct {
    /* First those of one copy that are rolled alone, then the others rolled alone, then the groups.
     * Within each, the quickest to finish come first. */
    loot_row *row;
    size_t rows, single_rows, lone_rows;
    loot_group *group;
    size_t groups;
    size_t rows_to_finish;
    double rolls, fewest_rolls, most_rolls;

    bool keeps_counts; /* rough counts are made in full, and kept in the job for every `any` */
    loot_row deciding; /* the row that would end it, if rows finished in order of their means */

    loot_lanes lanes; /* of the lone rows; one of several copies has terms only if it suits them */
    odds_kind *kind;  /* of each group, from its first row's place on, for its `cauchy` */

    /* Scratch, each with a few entries more than there are rows. `other` follows `table`, so that
     * the two can serve as one. */
    double *done, *pending, *table, *other;
} loot_state;

extern const odds_methods loot_methods;

/* Both tails after a whole number of rolls; if `roughly`, within an absolute 1e-14. */
odds_status loot_tails(loot_state *state, odds_job *job, double rolls, bool roughly,
                       odds_tails *out);

/* Plays the rules once. */
odds_status loot_play(loot_state *state, odds_job *job, odds_random *random, double *rolls);

/* The COUPON in which `rows_to_finish` of the group's rows end it. `among_others`, its tails are to
 * be multiplied by theirs, and so are found more closely. */
odds_status loot_group_as_coupon(odds_job *job, const loot_group *group, size_t rows_to_finish,
                                 double rolls, bool among_others, odds_model *model);

#endif
