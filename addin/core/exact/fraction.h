/* Answers as exact fractions in lowest terms: "559/84", or "55".
 *
 * The text is in the job's memory, as is scratch. ODDS_OUT_OF_RANGE means that a denominator on the
 * way is longer than a cell's text. */
#ifndef LOOTODDS_CORE_EXACT_FRACTION_H
#define LOOTODDS_CORE_EXACT_FRACTION_H

#include "core/dist/hyper/hyper.h"

/* The chance of exactly `a` wanted cards or, with `or_more`, of at least that many. */
odds_status fraction_of_hyper(odds_job *job, hyper_table table, bool or_more, const char **text);

/* The mean rolls to collect one of each row, where a roll gives row i with chance rate[i] / total.
 * A total of 0 is the rates' sum. Each number is read as the simplest fraction that rounds to it.
 * ODDS_NEVER if a rate is 0. */
odds_status fraction_of_coupon(odds_job *job, const double *rates, size_t rows, double total,
                               const char **text);

#endif
