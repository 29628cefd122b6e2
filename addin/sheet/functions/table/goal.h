/* What `want`, `need`, `have` and `any` ask of the tables that `root` reaches. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_TABLE_GOAL_H
#define LOOTODDS_SHEET_FUNCTIONS_TABLE_GOAL_H

#include "sheet/functions/table/reach.h"

typedef struct {
    size_t id, place;
    double need, have;
} table_wish;

typedef struct {
    table_reach *reach;
    size_t root;

    table_list want, need, have;
    size_t places; /* in those lists */

    table_wish *wish; /* each item once, unwanted ones too */
    size_t wishes;
    size_t wanted, finished; /* among those with a need */
    size_t goal;             /* wanted items to finish in all */
} table_request;

/* Reads and checks all of a model's arguments. NULL on failure. */
table_request *table_read_request(sheet_call *call);

#endif
