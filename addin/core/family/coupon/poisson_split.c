/* A row's Poisson drops, parted at its need. The tail is the side without the mean:
 *
 *     P(tail) = e^-mean mean^edge / edge! (1 + r1 + r1 r2 + ...),
 *
 * where each r is the ratio of a term to the one before it, going outward. */
#include "core/family/coupon/tilt.h"
#include "core/numeric/constants.h"
#include "core/numeric/logarithm.h"
#include "core/numeric/stirling.h"
#include "core/numeric/sum.h"

static const odds_dd TWO_PI = {ODDS_TWO_PI, ODDS_TWO_PI_LO};

/* The last whose factorial is exact in a double. */
enum { MOST_EXACT_FACTORIAL = 22 };

/* From here on a double's logarithm, times the edge, is too coarse even for the search. */
static const double LARGE_EDGE = 1e9;

/* Sums the tail's terms from the edge outward, and notes how many matter. */
static odds_dd sum_tail(coupon_part *part, double least_term) {
    double mean = part->mean.hi, term = 1, first = 0, second = 0, distance = 0;
    odds_sum sum = {1, 0};
    while (part->tail_is_finished || distance < part->edge) {
        term *= part->tail_is_finished ? mean / (part->edge + distance + 1)
                                       : (part->edge - distance) / mean;
        if (term < least_term) {
            break;
        }
        distance++;
        odds_sum_add(&sum, term);
        first += term * distance;
        second += term * distance * distance;
    }
    /* Each term is a power of the mean, and so takes its share of the mean's low part. */
    sum.lost += (part->tail_is_finished ? first : -first) * (part->mean.lo / mean);
    odds_dd whole = dd_ordered_sum(sum.rounded, sum.lost);
    part->terms = distance;
    part->tail_sum = whole.hi;
    part->drift = first / whole.hi;
    part->tail_variance = second / whole.hi - part->drift * part->drift;
    return whole;
}

static odds_dd log_of(odds_dd top, odds_dd bottom, bool fine) {
    return fine ? dd_log_ratio(top, bottom) : dd_of(log(top.hi) - log(bottom.hi));
}

/* ln(sum mean^edge / edge!) */
static odds_dd log_tail(double edge, odds_dd mean, odds_dd sum, bool fine) {
    if (edge == 0) {
        return dd_of(0);
    }
    if (edge <= MOST_EXACT_FACTORIAL) {
        double factorial = 1;
        for (int i = 2; i <= (int)edge; i++) {
            factorial *= i;
        }
        return dd_add(dd_mul_double(log_of(mean, dd_of(1), fine), edge),
                      log_of(sum, dd_of(factorial), fine));
    }
    odds_dd per_drop = dd_add_double(log_of(mean, dd_of(edge), fine || edge > LARGE_EDGE), 1);
    odds_dd rest = log_of(sum, dd_sqrt(dd_mul_double(TWO_PI, edge)), fine);
    return dd_add(dd_mul_double(per_drop, edge), dd_add_double(rest, -stirling_error(edge)));
}

void coupon_split_part(coupon_part *part, odds_dd mean, bool all_digits) {
    part->mean = mean.hi > 0 ? mean : dd_of(0x1p-1074);
    part->tail_is_finished = mean.hi < part->rows.need;
    part->edge = part->rows.need - !part->tail_is_finished;
    odds_dd sum = sum_tail(part, all_digits ? 1e-19 : 1e-9);
    part->log_tail = log_tail(part->edge, part->mean, sum, all_digits);

    odds_dd log_chance = dd_sub(part->log_tail, part->mean);
    bool fine = all_digits && part->rows.count > 1;
    odds_dd chance = dd_exp(log_chance, fine);
    part->tail_chance = chance.hi;
    part->log_bulk = dd_log1p(dd_negate(chance), fine);
    part->log_odds = dd_scale(dd_sub(log_chance, part->log_bulk), part->tail_is_finished ? 1 : -1);
}
