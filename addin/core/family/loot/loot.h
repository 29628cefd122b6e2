/* LOOT: sets whose rows, or groups of rows, are rolled independently. */
#ifndef LOOTODDS_CORE_FAMILY_LOOT_LOOT_H
#define LOOTODDS_CORE_FAMILY_LOOT_LOOT_H

#include "core/model/model.h"

typedef struct {
    double chance;
    double miss;    /* 1 - chance, accurate where that is small; not read in a group */
    double missing; /* copies still to find; 0 for a row that is unwanted or finished */
    size_t group;   /* from 1; 0 for a row rolled by itself */
} loot_row;

typedef struct {
    const loot_row *row;
    size_t rows;
    const double *nothing; /* entry g - 1 is the chance that group g gives none of its rows */
    size_t groups;
    size_t rows_to_finish; /* among those with copies missing; 0 when already done */
    double rolls;          /* in a try */
} loot_set;

/* The model of the tries needed. It lives in the job's memory, and keeps no pointer into `set`. */
odds_status loot_prepare(odds_job *job, const loot_set *set, odds_model *model);

#endif
