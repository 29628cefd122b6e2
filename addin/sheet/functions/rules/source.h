/* A model's rules as they were typed, and as they are compiled. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_RULES_SOURCE_H
#define LOOTODDS_SHEET_FUNCTIONS_RULES_SOURCE_H

#include "core/family/rules/referee.h"
#include "sheet/functions/rules/values.h"

enum { RULES_MAX_ROWS = 1000, RULES_MAX_COUNTERS = 200 };

/* The label, and then a column for each of the first three parts. */
enum { RULES_COLUMNS = 4 };

/* In the job's memory. */
typedef struct {
    rules_grid grid;
    size_t header_end; /* the grid's rows before this are titles and headers */
    size_t *place;     /* of each of the table's rows in the grid */
    sheet_cell done, cost;
    rules_values values;

    rules_table table;
    size_t name_of[RULES_MAX_COUNTERS]; /* each counter's place in `values` */
    size_t chained_row;                 /* the last with a = b = …, or RULES_NO_ROW */
} rules_source;

/* Reads and compiles the call's rules, values, done and cost. NULL on failure. */
rules_source *rules_compile(sheet_call *call);

/* Finds the header, and the `place` of each row. For rules_compile, once `values` is read. */
bool rules_read_layout(sheet_call *call, rules_source *source);

/* One cell of the rules. `row` is the table's, and means nothing for `done` and `cost`. */
typedef struct {
    rules_part part;
    size_t row;
} rules_spot;

static inline sheet_cell rules_text_at(const rules_source *source, rules_spot spot) {
    return spot.part == PART_DONE ? source->done
           : spot.part == PART_COST
               ? source->cost
               : rules_cell_at(&source->grid, source->place[spot.row], (size_t)spot.part + 1);
}

static inline sheet_cell rules_counter_name(const rules_source *source, size_t counter) {
    return rules_cell_of(source->values.name[source->name_of[counter]].word);
}

#endif
