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

/* From two weights. The larger tail is the rest of the smaller. */
static inline odds_tails odds_tails_in_proportion(odds_tails weights) {
    double total = weights.done + weights.pending;
    double done = weights.done / total, pending = weights.pending / total;
    return done < pending ? (odds_tails){done, 1 - done} : (odds_tails){1 - pending, pending};
}

#endif
