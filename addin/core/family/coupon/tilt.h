/* A tail of T, however far out, as a likely event of other rules: exponential tilting to the saddle
 * point (Daniels, 1954).
 *
 * On the clock of poissonised.h at any time r, and with N the rolls made by then,
 *
 *     P(event after m rolls) = P(event, N = m) / P(N = m).
 *
 * Choosing r, and weighing each finished row by e^count_tilt, takes out a factor known in closed
 * form. With the two chosen so that m rolls and a set on the brink are what is expected, what
 * remains is near the peak of a distribution, where a short Fourier sum finds it with nothing
 * cancelling. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_TILT_H
#define LOOTODDS_CORE_FAMILY_COUPON_TILT_H

#include "core/base/kernel.h"
#include "core/family/coupon/rows.h"

typedef enum {
    COUPON_COUNTED,    /* may be finished or not, and counts toward the event's bound */
    COUPON_FINISHED,   /* must be finished */
    COUPON_UNFINISHED, /* must not be */
    COUPON_IGNORED
} coupon_role;

/* Equal rows with one role. A row's drops are Poisson, parted at its need into two sides: the bulk,
 * which holds the mean, and the tail, whose terms fall from its edge outward. */
typedef struct {
    odds_kind rows;
    coupon_role role;

    /* At the tilt's time. */
    odds_dd mean;
    bool tail_is_finished;
    double edge, terms;
    double tail_sum;             /* of its terms, the one at the edge being 1 */
    double tail_chance;          /* before any weighing */
    odds_dd log_tail;            /* ln of the sum of mean^j / j! over it */
    odds_dd log_bulk;            /* ln(1 - tail_chance) */
    odds_dd log_odds;            /* of being finished, before any weighing */
    double drift, tail_variance; /* of the distance from the edge */

    /* With `count_tilt` too. */
    double tail_share, bulk_share;
    double centre;           /* a whole number near the mean drops */
    double between_variance; /* what the choice of side adds to the variance of the rolls */
} coupon_part;

/* After `rolls` rolls, each part is as its role says, and at least (or at most) `bound` of the
 * counted rows are finished. */
typedef struct {
    coupon_part *part;
    size_t parts;
    odds_dd nothing, total;
    double rolls;
    bool at_least;
    double bound;
} coupon_event;

typedef struct {
    double stretch; /* ln(r / m) */
    double count_tilt;

    odds_dd time;       /* r */
    odds_dd log_factor; /* the event's chance is e to this, times what remains */
    double excess;      /* of the mean rolls over m */
    double variance, variance_given_count;

    /* The counted rows that are finished, less the `likely` ones that are likelier so than not. */
    double likely, count_mean, count_variance, count_least, count_most;

    /* Parts that have only their bulk are one with the rolls that give nothing. */
    double free_mean;
    double lead; /* of free_mean and the other parts' centres over m */
} coupon_tilt;

/* The role that a part has in effect: a bound that leaves no choice settles the counted rows. */
coupon_role coupon_counted_role(const coupon_event *event);

static inline bool coupon_part_is_free(const coupon_part *part) {
    return (part->tail_chance + part->tail_share) * part->rows.count < 1e-22;
}

typedef enum { COUPON_FIND_COUNT_TILT, COUPON_KEEP_COUNT_TILT, COUPON_ALL_DIGITS } coupon_tilting;

/* Given `stretch` and `count_tilt`, fills in the rest of the tilt and of the event's parts. */
odds_status coupon_apply_tilt(odds_job *job, coupon_event *event, coupon_tilting how,
                              coupon_tilt *tilt);

/* The sides of one part at `mean`. */
void coupon_split_part(coupon_part *part, odds_dd mean, bool all_digits);

/* A tail's terms fall at least as the normal curve does, and at least geometrically. */
static inline double coupon_split_work(double need, double mean) {
    double normal = 15 + 7 * sqrt(need), slope = 22 * fmax(need, mean) / fabs(mean - need);
    return 150 + 2 * (slope < normal ? slope : normal);
}

/* Sets the tilt at which the bound is the mean count, or 0 where the event is likely anyway.
 */
odds_status coupon_find_count_tilt(odds_job *job, const coupon_event *event, double *count_tilt);

/* What remains, the same sum with no term cancelling another, and the first of its terms. */
enum { COUPON_KEPT_TERMS = 48 };
typedef struct {
    double chance, magnitude, period;
    int64_t terms;
    double re[COUPON_KEPT_TERMS], im[COUPON_KEPT_TERMS];
} coupon_remainder;

/* `period` is odd, and the rolls stray that far from m with a chance below e^-`rarity`. */
ODDS_DECLARE_KERNEL(odds_status, coupon_fourier_sum,
                    (odds_job * job, const coupon_event *event, const coupon_tilt *tilt,
                     double period, double rarity, coupon_remainder *out));

/* A low estimate of the work of coupon_saddle_tails. */
double coupon_least_saddle_work(const coupon_rows *rows, double rolls);

/* How many SDs the rows finished on the clock are past the goal: which tail is the small one. */
double coupon_goal_score(const coupon_rows *rows, double rolls);

/* The last saddle point of a curve, which serves the rolls within `leeway` of it. Start it at {0}.
 */
typedef struct {
    double rolls, leeway;
    bool is_done; /* which tail */
    odds_dd time, log_factor;
    coupon_remainder rest;
} coupon_saddle;

/* Both tails after `tries` times `rolls` rolls. A tail below `least_chance` may be given as 0. It
 * may fill `kept`, unless that is NULL. */
odds_status coupon_saddle_tails(odds_job *job, const coupon_rows *rows, double tries, double rolls,
                                double least_chance, coupon_saddle *kept, odds_tails *out);

/* False if the kept saddle point does not serve. */
bool coupon_nearby_tails(odds_job *job, const coupon_saddle *kept, double rolls, odds_tails *out);

#endif
