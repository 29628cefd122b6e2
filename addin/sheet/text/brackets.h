/* Round, square and curly brackets in a packed cell, full-width ones too. */
#ifndef LOOTODDS_SHEET_TEXT_BRACKETS_H
#define LOOTODDS_SHEET_TEXT_BRACKETS_H

#include "sheet/text/span.h"

/* 1 for a bracket that opens, -1 for one that closes, and otherwise 0. */
int sheet_bracket_step(uint16_t unit);

/* If the text starts with a bracket that its own kind closes, cuts that pair off `rest`, and gives
 * what it holds without the spaces round it. */
bool sheet_cut_brackets(sheet_span *rest, sheet_span *inside);

#endif
