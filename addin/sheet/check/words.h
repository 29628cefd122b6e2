/* The check's text: the catalogue's messages, with cells, names and formulas put into them. */
#ifndef LOOTODDS_SHEET_CHECK_WORDS_H
#define LOOTODDS_SHEET_CHECK_WORDS_H

#include "generated/ids.h"
#include "sheet/check/workbook.h"

/* Starts as {0}, and is the holder's to free. What there is no memory for is left out. */
typedef struct {
    uint16_t *units;
    size_t length, room;
} check_text;

static inline sheet_span check_span_of(const check_text *text) {
    return (sheet_span){text->units, text->length};
}

void check_text_free(check_text *text);

/* An order for sorting. 0 where they are equal. */
int check_compare_texts(const check_text *one, const check_text *other);

void check_put(check_text *to, sheet_span span);
void check_put_utf8(check_text *to, const char *text);

/* Ends a paragraph, unless nothing has been written. */
void check_put_break(check_text *to);

/* With Excel's separators and without `_XLL.`, on one line, and cut off past `most` units. */
void check_put_formula(check_text *to, sheet_span formula, size_t most);

/* What goes into a message's {0}, {1} and so on: the first member that is not NULL. */
typedef struct {
    const char *utf8;
    const sheet_span *text, *formula;
    const check_place *place;
    const sheet_cell *cell;
    const sheet_parameter *parameter;
} check_filling;

void check_put_filling(check_text *to, const check_workbook *book, check_filling filling);
void check_put_message(check_text *to, const check_workbook *book, sheet_message id,
                       const check_filling *fillings);

/* CHECK_SAY(to, book, MSG_X, {.place = &place}, CHECK_FIGURE(3)) */
#define CHECK_SAY(to, book, id, ...)                                                               \
    check_put_message((to), (book), (id), (const check_filling[]){__VA_ARGS__})
#define CHECK_FIGURE(figure)                                                                       \
    {                                                                                              \
        .cell = &(sheet_cell) {                                                                    \
            .kind = CELL_NUMBER, .number = (double)(figure)                                        \
        }                                                                                          \
    }

#endif
