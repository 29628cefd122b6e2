#include "core/family/deck/weights.h"

#include <math.h>

static const double WORK_PER_ROW = 40, WORK_PER_ENTRY = 3;

deck_draw deck_draw_of(double cards, double least, double most, deck_precision precision) {
    /* The halves keep the odds finite and above 0 when no card is seen, or every card. */
    double half_range = (most - least) / 2;
    double seen = least + half_range + 0.5, unseen = (cards - most) + half_range + 0.5;
    return (deck_draw){cards,    least, most, seen / (seen + unseen), unseen / (seen + unseen),
                       precision};
}

static odds_pmf narrow(odds_pmf span, int64_t low, int64_t high) {
    low = low > span.first ? low : span.first;
    high = high < pmf_last(span) ? high : pmf_last(span);
    return (odds_pmf){.first = low, .count = high - low + 1};
}

odds_pmf deck_likely_span(const deck_draw *draw, double copies) {
    odds_pmf all = {.count = (int64_t)copies + 1};
    if (copies <= draw->precision.depth / 2) {
        return all;
    }
    double mean = copies * draw->hit, reach = pmf_reach(mean * draw->miss, draw->precision.depth);
    return narrow(all, (int64_t)(mean - reach), (int64_t)(mean + reach));
}

odds_pmf deck_fitting_span(const deck_draw *draw, double copies) {
    odds_pmf rest = deck_likely_span(draw, draw->cards - copies);
    return narrow(deck_likely_span(draw, copies), (int64_t)draw->least - pmf_last(rest),
                  (int64_t)draw->most - rest.first);
}

double deck_step_work(const deck_draw *draw, double cards, double copies) {
    return pmf_convolve_work(deck_fitting_span(draw, cards + copies),
                             deck_fitting_span(draw, cards), deck_fitting_span(draw, copies));
}

odds_status deck_weigh(odds_job *job, const deck_draw *draw, double copies, odds_pmf span,
                       odds_pmf *out) {
    pmf_rolls rolls = {copies, draw->hit, draw->miss, (double)span.first, (double)pmf_last(span)};
    return pmf_binomial(out, job, rolls, draw->precision.cut);
}

odds_status deck_make_rows(odds_job *job, double rows, odds_pmf span, odds_pmf *first) {
    double entries = rows * (double)span.count;
    if (!odds_spend(job, WORK_PER_ROW + WORK_PER_ENTRY * entries)) {
        return ODDS_TOO_MUCH_WORK;
    }
    *first = span;
    first->weight = odds_alloc(job, (size_t)entries, sizeof(double));
    return first->weight ? ODDS_OK : ODDS_NO_MEMORY;
}
