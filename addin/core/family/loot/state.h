/* A LOOT set as its methods see it: only the rows that are missing and can drop. */
#ifndef LOOTODDS_CORE_FAMILY_LOOT_STATE_H
#define LOOTODDS_CORE_FAMILY_LOOT_STATE_H

#include "core/family/loot/loot.h"

typedef struct loot_open_row loot_open_row;

/* Two rows or more, of which a roll gives at most one. */
typedef struct {
    const loot_row *row;
    size_t rows;
    double nothing; /* the chance of none of them */

    /* Made when first needed. Entry j is the COUPON that is done at j + 1 of these rows. */
    odds_model *finishing;

    /* Scratch for circle.h, also made when first needed. */
    loot_open_row *open;
    double *turned;
} loot_group;

typedef struct {
    /* First those of one copy that are rolled alone, then the others rolled alone, then the groups.
     * Within each, the quickest to finish come first. */
    loot_row *row;
    size_t rows, single_rows, lone_rows;
    loot_group *group;
    size_t groups;
    size_t rows_to_finish;
    double rolls;

    loot_row deciding; /* the row that would end it, if rows finished in order of their means */

    double *log_miss; /* of each single row */

    /* Scratch, each with a few entries more than there are rows. `exactly` follows `table`, so that
     * the two can serve as one. */
    double *done, *pending, *table, *exactly;
} loot_state;

extern const odds_methods loot_methods;

/* How closely a tail is wanted. */
typedef struct {
    double faintest; /* chances below e^-faintest are dropped on the way */
    double least;    /* the same chance, times TALLY_ONE */
    bool absolute;   /* an absolute 1e-14 will do */
} loot_accuracy;

/* Both tails after a whole number of rolls. */
odds_status loot_tails(loot_state *state, odds_job *job, double rolls,
                       const loot_accuracy *accuracy, odds_tails *out);

/* Plays the rules once. */
odds_status loot_play(loot_state *state, odds_job *job, odds_random *random, double *rolls);

/* The COUPON in which `rows_to_finish` of the group's rows end it. `among_others`, its tails are to
 * be multiplied by theirs, and so are found more closely. */
odds_status loot_group_as_coupon(odds_job *job, const loot_group *group, size_t rows_to_finish,
                                 double rolls, bool among_others, odds_model *model);

#endif
