/* How far one word is from another, for a hint at the one that was meant. */
#ifndef LOOTODDS_SHEET_TEXT_DISTANCE_H
#define LOOTODDS_SHEET_TEXT_DISTANCE_H

#include "sheet/text/span.h"

/* Only this much of each word is compared. */
enum { SHEET_LONGEST_WORD = 32 };

/* The fewest letters put in, taken out, replaced or swapped with a neighbour, case and width aside:
 * the restricted Damerau-Levenshtein distance (Damerau 1964), by Wagner and Fischer's table (1974).
 */
size_t sheet_edit_distance(sheet_span a, sheet_span b);

#endif
