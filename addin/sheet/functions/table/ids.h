/* Numbers the ids of a sheet from 0, by first appearance. Ids match as trimmed text, case and width
 * aside, and a number is its plain digits. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_TABLE_IDS_H
#define LOOTODDS_SHEET_FUNCTIONS_TABLE_IDS_H

#include "sheet/body.h"
#include "sheet/text/span.h"

typedef struct {
    sheet_cell cell;      /* where it first appeared */
    size_t start, length; /* of its key, in `unit` */
    uint32_t hash;
} table_id;

/* Start it at {0}. It lives in the job's memory. */
typedef struct {
    table_id *id;
    size_t count, room;
    uint32_t *slot; /* twice `room` of them: 1 + an id, or 0 */
    uint16_t *unit;
    size_t units, unit_room;
} table_ids;

/* Both give SHEET_NONE for a blank, and finding does for an unknown id, without taking memory. */
bool table_add_id(sheet_call *call, table_ids *ids, sheet_cell cell, size_t *id);
bool table_find_id(sheet_call *call, const table_ids *ids, sheet_cell cell, size_t *id);

/* Whether a cell holds no id: nothing but spaces and control characters. */
bool table_is_no_id(sheet_cell cell);

/* For a hint at the id that was meant. */
size_t table_id_distance(const table_ids *ids, size_t id, sheet_cell cell);

#endif
