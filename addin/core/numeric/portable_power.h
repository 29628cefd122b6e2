/* x^y with the same bits on every platform, which libm's pow does not promise. */
#ifndef LOOTODDS_CORE_NUMERIC_PORTABLE_POWER_H
#define LOOTODDS_CORE_NUMERIC_PORTABLE_POWER_H

/* For finite x above 0 and finite y. Within an ulp, and exact where a normal double holds the
 * answer. INFINITY or 0 past the range of doubles. */
double odds_portable_power(double x, double y);
#define ODDS_PORTABLE_POWER_WORK 400.0

#endif
