/* One call of a function: its arguments, already read and checked as the catalogue declares, its
 * model, and its answer or failure. */
#ifndef LOOTODDS_SHEET_CALL_H
#define LOOTODDS_SHEET_CALL_H

#include "core/model/model.h"
#include "generated/ids.h"
#include "sheet/catalogue.h"
#include "sheet/value.h"

#define SHEET_NONE SIZE_MAX

typedef struct {
    bool given;         /* false: left off, or not an argument of this function */
    bool is_sum;        /* a total of "sum" */
    bool is_from_block; /* so a lone value may be a list of one, and blanks at its end mean nothing
                         */
    double number;      /* a single; one number serving all rows; or else the default */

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
    bool is_said;        /* the voice holds its cause, in place of `why` */
    bool is_placed;      /* that cause names the part at fault */
    size_t slot;         /* the argument, or SHEET_NONE */
    size_t row, column;  /* the cell within its range, or SHEET_NONE */
    sheet_phrase why;
} sheet_failure;

/* The text that a call and its parts have said so far. Both texts are from malloc. */
typedef struct {
    uint16_t *said;
    size_t length, room;
    bool is_too_long;
    sheet_cell cause; /* of a failure that `is_said` */
} sheet_voice;

/* A host's call, or a part: a model that such a call has opened from its text. */
struct sheet_call {
    const sheet_function *function;
    sheet_language language;
    odds_job *job;
    sheet_voice *voice;

    const sheet_value *more; /* the repeated arguments, unread */
    size_t more_count;

    size_t rows;           /* kept in the first list */
    const uint32_t *place; /* of each kept row in the user's range, from 0 */
    size_t lead_slot;      /* of the first list, or SHEET_NONE */
    size_t header_end;     /* places before this were skipped as headers and titles */

    odds_mark lists_end; /* the job's memory after this is the model's, and goes with it */
    odds_model model;    /* kept between the cells of a what-if table while `has_model` */
    bool has_model;
    bool has_old_model;  /* for `prepare`: `model` and `as_read` differ only in the aim */
    const void *as_read; /* whatever else is kept with the model */

    sheet_call *part;        /* of a question: its model, while `has_model` */
    const sheet_call *whole; /* of a part: the call that opened it */
    size_t depth;            /* how many calls stand above it */
    size_t part_number;      /* in a combination, from 1; else 0 */

    sheet_result answer;
    sheet_failure failure;
    bool is_cause_known; /* a table tells only its first, so the later need no explaining */

    sheet_arg arg[SHEET_MAX_SLOTS];
};

/* A kind of model. The questions are written once, above this. */
struct sheet_family {
    /* Checks what the catalogue cannot, and builds the model in the job's memory. */
    bool (*prepare)(sheet_call *call, odds_model *model);

    /* INFO: says the model as it was read. The mean and the common notes follow it. In a
     * combination, it may be one that never finishes. */
    void (*describe)(sheet_call *call, const odds_model *model);

    /* The rest are optional. */

    /* May replace the plain failure just recorded for `status` with one that names the entry and
     * the remedy, by calling sheet_fail. */
    void (*explain)(sheet_call *call, const odds_model *model, odds_status status);

    /* ODDSCOUNT: the mean of what whole `tries` buy. Only the arguments have been read, so it calls
     * sheet_prepare if it needs the model. */
    bool (*count)(sheet_call *call, double tries, double *mean);

    /* What the constructor checks, where `prepare` would cost too much or ask for too much. */
    bool (*check)(sheet_call *call);

    /* Says the constructor's arguments, where they are not to be copied: see model/spell.h. */
    bool (*spell)(sheet_call *call);

    /* For a raw name that is given again: makes, in the job's memory, the value that `later` leaves
     * of the argument's present `value`. It may return `later`, and returns NULL on failure. */
    const sheet_value *(*merge)(sheet_call *call, size_t slot, const sheet_value *later);

    /* ODDSSOLVE, for a name that is not the family's: whether the user has declared it as a number.
     * Each trial is then given to `slot` as the block {name, value}. */
    bool (*has_constant)(sheet_call *call, sheet_cell name, size_t *slot);
};

/* Excel's cells hold no more. */
enum { SHEET_MAX_TEXT = 32767 };

/* Where a kept row is in the user's range, counting from 1: the number to use in a sentence. */
static inline double sheet_place(const sheet_call *call, size_t row) {
    return (double)call->place[row] + 1;
}

#endif
