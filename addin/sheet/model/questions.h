/* The questions, written once for all families. The catalogue declares the six bodies that each
 * family has as functions of its own. */
#ifndef LOOTODDS_SHEET_MODEL_QUESTIONS_H
#define LOOTODDS_SHEET_MODEL_QUESTIONS_H

#include "sheet/call.h"

bool sheet_ask_miss(sheet_call *call);
bool sheet_ask_count(sheet_call *call);

/* A budget may be fractional, and T is whole wherever it has tails. */
double sheet_whole_tries(double tries);

/* Says the mean and, where there is one, the worst case. */
void sheet_say_mean(sheet_call *call, double mean);

#endif
