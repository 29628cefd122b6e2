/* The saddle point in the rows finished: the t at which, for rows with log-odds x of being so,
 *
 *     sum over the rows of  1 / (1 + e^-(x + t))  =  the event's bound. */
#include "core/family/coupon/tilt.h"
#include "core/numeric/root.h"

static const double WORK_PER_PART = 15, CLOSE = 1e-4;

/* The mean count less the bound is `over` - `under`, both positive and free of cancellation. */
typedef struct {
    double over, under;
    double over_slope, under_slope;
} balance;

static balance weigh(const coupon_event *event, double count_tilt) {
    balance b = {0};
    double likely = -event->bound;
    for (const coupon_part *part = event->part; part < event->part + event->parts; part++) {
        if (part->role != COUPON_COUNTED) {
            continue;
        }
        double log_odds = part->log_odds.hi + count_tilt, count = part->rows.count;
        double odds = fabs(log_odds) < 700 ? exp(-fabs(log_odds)) : 0, share = odds / (1 + odds);
        likely += log_odds > 0 ? count : 0;
        *(log_odds > 0 ? &b.under : &b.over) += count * share;
        *(log_odds > 0 ? &b.under_slope : &b.over_slope) += count * share * (1 - share);
    }
    *(likely > 0 ? &b.over : &b.under) += fabs(likely);
    return b;
}

/* At this size of tilt every counted row has gone the event's way. */
static double furthest(const coupon_event *event, double sign) {
    double most = 0;
    for (const coupon_part *part = event->part; part < event->part + event->parts; part++) {
        if (part->role == COUPON_COUNTED && -sign * part->log_odds.hi > most) {
            most = -sign * part->log_odds.hi;
        }
    }
    return most * (1 + 1e-9) + 50;
}

/* Newton's method on ln(over / under), which is nearly straight even across a gap between rows. */
odds_status coupon_find_count_tilt(odds_job *job, const coupon_event *event, double *count_tilt) {
    double sign = event->at_least ? 1 : -1;
    odds_root size = {.high = furthest(event, sign), .stride = INFINITY};
    size.at = fmin(fmax(sign * *count_tilt, 0), size.high);
    while (odds_spend(job, 60 + WORK_PER_PART * (double)event->parts)) {
        *count_tilt = sign * size.at;
        balance b = weigh(event, *count_tilt);
        double gap = sign * log(b.over / b.under), next = size.at;
        double step = -gap / (b.over_slope / b.over + b.under_slope / b.under);
        if (b.over + b.under < 1e-60 || (size.at == 0 && gap >= 0) || fabs(step) < CLOSE ||
            !odds_root_step(&size, gap < 0, step)) {
            return ODDS_OK;
        }
        size.at = size.has_been_below || next + step > 0 ? size.at : 0;
    }
    return ODDS_TOO_MUCH_WORK;
}
