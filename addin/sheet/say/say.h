/* Sentences that quote an argument or a cell: for the frame's own messages. */
#ifndef LOOTODDS_SHEET_SAY_SAY_H
#define LOOTODDS_SHEET_SAY_SAY_H

#include "sheet/call.h"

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

#endif
