/* What a distribution is asked for. */
#ifndef LOOTODDS_CORE_DIST_TAILS_H
#define LOOTODDS_CORE_DIST_TAILS_H

typedef struct {
    double mean, sd;
} odds_moments;

/* P(T <= n) and P(T > n). Each keeps its relative accuracy when small: INV compares the smaller. */
typedef struct {
    double done, pending;
} odds_tails;

#endif
