/* Builds a text result from the catalogue's messages. */
#ifndef LOOTODDS_SHEET_SAY_SAY_H
#define LOOTODDS_SHEET_SAY_SAY_H

#include "sheet/call.h"

/* Adds a whole sentence, after a space where the language wants one. */
void sheet_say(sheet_call *call, sheet_phrase phrase);

/* The same, where {a}, {b} and {c} are these cells. A text is in quotation marks, but as {A}. */
enum { SHEET_MAX_QUOTES = 3 };
void sheet_say_quoting(sheet_call *call, sheet_phrase phrase, const sheet_cell *cells);

/* Adds UTF-8 just as it is. */
void sheet_say_text(sheet_call *call, const char *text);

/* Adds a user's text whole, with a space for each control character. */
void sheet_say_units(sheet_call *call, const uint16_t *text, size_t units);

/* As sheet_say, but {0} is the argument's name and {1} the cell's content. */
void sheet_say_about(sheet_call *call, sheet_phrase phrase, size_t slot, sheet_cell cell);

/* Adds a cell's content: a number in full, or the start of a text in quotation marks. */
void sheet_say_cell(sheet_call *call, sheet_cell cell);

/* Adds a message with no space before it. */
void sheet_say_word(sheet_call *call, sheet_message id);

/* Adds a space, where the language parts its words and sentences with one. */
void sheet_say_space(sheet_call *call);

/* Starts afresh. */
void sheet_unsay(sheet_call *call);

/* Hands over all that was said, or #NUM! if there was no room for it. */
sheet_cell sheet_take_said(sheet_call *call);

/* Where the next words will start. */
static inline size_t sheet_said_so_far(const sheet_call *call) {
    return call->voice->length;
}

/* Takes back what was said since `from`, and keeps it as the voice's cause. False if memory ran
 * out on the way, so that the cause may be cut short. */
bool sheet_keep_as_cause(sheet_call *call, size_t from);

void sheet_end_voice(sheet_voice *voice);

#endif
