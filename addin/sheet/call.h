/* What a function's body sees: its arguments, already read and checked as the catalogue declares,
 * and the ways to answer, fail and speak. In a what-if table the body runs once for each cell. */
#ifndef LOOTODDS_SHEET_CALL_H
#define LOOTODDS_SHEET_CALL_H

#include "core/model/model.h"
#include "core/model/recall.h"
#include "generated/ids.h"
#include "sheet/catalogue.h"
#include "sheet/value.h"

#define SHEET_NONE SIZE_MAX

typedef struct {
    bool given;    /* false: left off, or not an argument of this function */
    bool is_sum;   /* a total of "sum" */
    double number; /* a single; one number serving all rows; or else the default */

    /* A list or table, by rows, without the headers and blank rows that were skipped. NULL where a
     * companion is one number or is left off. Rates are as typed: see sheet/read/scale.h. */
    const double *entry;
    size_t rows, columns; /* a list has one column; without `entry`, the rows that it serves */

    sheet_cell cell; /* a single or one number, as it came */

    /* For the reader and for messages. */
    const sheet_value *value;
    size_t first_place; /* where a list with a length of its own starts in its range */
    size_t share_entry; /* 1 + the first entry typed as a percentage or a fraction; 0 if none */
    size_t point_entry; /* the same, for text like 1.500 */
} sheet_arg;

/* Entry `row` of a list, or the one number that serves all rows. */
static inline double sheet_at(const sheet_arg *arg, size_t row) {
    return arg->entry ? arg->entry[row] : arg->number;
}

enum { SHEET_MAX_FIGURES = 6 };

/* A message, and the numbers for its {0}, {1}... */
typedef struct {
    sheet_message id;
    double figure[SHEET_MAX_FIGURES];
} sheet_phrase;

/* PHRASE(MSG_X) or PHRASE(MSG_X, 3, 0.5). */
#define PHRASE(...) PHRASE_OF(__VA_ARGS__, 0)
#define PHRASE_OF(id, ...) ((sheet_phrase){(id), {__VA_ARGS__}})

/* The cell's error and INFO's sentence both come from this. */
typedef struct {
    int error;
    bool passed_through; /* an argument held this error: even INFO returns it */
    size_t slot;         /* the argument, or SHEET_NONE */
    size_t row, column;  /* the cell within its range, or SHEET_NONE */
    sheet_phrase why;
} sheet_failure;

struct sheet_call {
    const sheet_function *function;
    sheet_language language;
    odds_job *job; /* its memory lasts until the model's arguments change */

    size_t rows;           /* kept in the first list */
    const uint32_t *place; /* of each kept row in the user's range, from 0 */
    size_t lead_slot;      /* of the first list, or SHEET_NONE */
    size_t header_end;     /* places before this were skipped as headers and titles */

    odds_model model; /* kept between the cells of a what-if table while `has_model` */
    bool has_model;
    const void *as_read; /* whatever else `prepare` leaves for `describe` and `explain` */

    sheet_result answer;
    sheet_failure failure;
    uint16_t *said; /* the text so far */
    size_t said_length, said_room;
    bool said_too_much;

    sheet_arg arg[SHEET_MAX_SLOTS];
    odds_recall recall; /* of `model` */
};

/* One of the eight families. The six questions are written once, above this. */
struct sheet_family {
    /* Checks what the catalogue cannot, and builds the model in the job's memory. */
    bool (*prepare)(sheet_call *call, odds_model *model);

    /* INFO: says the model as it was read. The mean and the common notes follow it. */
    void (*describe)(sheet_call *call, const odds_model *model);

    /* Optional: may replace the plain failure just recorded for `status` with one that names the
     * entry and the remedy, by calling sheet_fail. */
    void (*explain)(sheet_call *call, const odds_model *model, odds_status status);
};

/* Answers. Each returns what the body should return. */
bool sheet_give_number(sheet_call *call, double number);
bool sheet_give_numbers(sheet_call *call, const double *numbers, size_t rows, size_t columns);
bool sheet_give_cells(sheet_call *call, const sheet_cell *cells, size_t rows, size_t columns);
bool sheet_give_said(sheet_call *call); /* #NUM! past SHEET_MAX_TEXT */

/* Excel's cells hold no more. */
enum { SHEET_MAX_TEXT = 32767 };

/* Failures. Each returns false. `entry` indexes the argument's `entry`, or is SHEET_NONE; the
 * sentence names the argument, and the entry's place and content, before `why`. */
bool sheet_fail(sheet_call *call, int error, size_t slot, size_t entry, sheet_phrase why);
bool sheet_fail_status(sheet_call *call, odds_status status);

/* True for ODDS_OK; otherwise sheet_fail_status. */
static inline bool sheet_check(sheet_call *call, odds_status status) {
    return status == ODDS_OK || sheet_fail_status(call, status);
}

/* Adds a whole sentence, after a space where the language wants one. */
void sheet_say(sheet_call *call, sheet_phrase phrase);

/* Adds UTF-8 just as it is. */
void sheet_say_text(sheet_call *call, const char *text);

/* Where a kept row is in the user's range, counting from 1: the number to use in a sentence. */
static inline double sheet_place(const sheet_call *call, size_t row) {
    return (double)call->place[row] + 1;
}

#endif
