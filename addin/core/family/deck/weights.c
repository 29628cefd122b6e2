#include "core/family/deck/weights.h"

#include "core/numeric/double_double.h"

/* ln(DECK_LIFT / DECK_NEGLIGIBLE). */
static const double DEPTH = 832;

/* Up to here, three roundings a step cannot add up to 2e-13. Wider rows take double-doubles. */
enum { MAX_PLAIN_WEIGHTS = 600 };

/* Sums of more terms than this would begin to lose the promised accuracy. */
enum { MAX_SPAN = 1 << 18 };

static const double WORK_PER_ROW = 40, WORK_PER_PLAIN_WEIGHT = 4, WORK_PER_FINE_WEIGHT = 25;
static const double WORK_PER_ENTRY = 3;
static const double WORK_PER_CALL = 20, WORK_PER_PASS = 5, WORK_PER_PRODUCT = 0.5;

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t last_of(deck_span span) {
    return span.first + span.count - 1;
}

static deck_span overlap(deck_span span, int64_t low, int64_t high) {
    int64_t first = larger(span.first, low), last = smaller(last_of(span), high);
    return first <= last ? (deck_span){first, last - first + 1} : (deck_span){span.first, 0};
}

deck_draw deck_draw_of(double cards, double least, double most) {
    /* The halves keep the odds finite and above 0 when no card is seen, or every card. */
    double half_range = (most - least) / 2;
    double seen = least + half_range + 0.5, unseen = (cards - most) + half_range + 0.5;
    return (deck_draw){.cards = cards,
                       .least = least,
                       .most = most,
                       .hit = seen / (seen + unseen),
                       .miss = unseen / (seen + unseen),
                       .odds = seen / unseen};
}

/* By Bernstein's inequality. */
deck_span deck_likely_span(const deck_draw *draw, double copies) {
    const double least_reach = 2 * DEPTH / 3;
    deck_span all = {0, (int64_t)copies + 1};
    if (copies <= least_reach) {
        return all;
    }
    double mean = copies * draw->hit, reach = least_reach + sqrt(2 * DEPTH * mean * draw->miss);
    return overlap(all, (int64_t)(mean - reach), (int64_t)(mean + reach));
}

deck_span deck_fitting_span(const deck_draw *draw, double copies) {
    deck_span rest = deck_likely_span(draw, draw->cards - copies);
    return overlap(deck_likely_span(draw, copies), (int64_t)draw->least - last_of(rest),
                   (int64_t)draw->most - rest.first);
}

odds_status deck_make_rows(odds_job *job, double rows, deck_span span, deck_row *first) {
    double entries = rows * (double)span.count;
    if (span.count > MAX_SPAN || !odds_spend(job, WORK_PER_ROW + WORK_PER_ENTRY * entries)) {
        return ODDS_TOO_MUCH_WORK;
    }
    *first = (deck_row){odds_alloc(job, (size_t)entries, sizeof(double)), span};
    return first->weight ? ODDS_OK : ODDS_NO_MEMORY;
}

/* A walk away from the mode. The next weight is the last times ahead / behind * odds; each step
 * takes one from `ahead` and adds one to `behind`. */
typedef struct {
    double ahead, behind;
    odds_dd odds;
    int64_t steps;
    ptrdiff_t direction;
} walk;

/* Each returns the sum of the weights that it wrote. */
static double walk_plainly(walk w, double *at) {
    double weight = DECK_LIFT, sum = 0;
    for (; w.steps > 0 && weight > DECK_NEGLIGIBLE; w.steps--) {
        weight *= w.ahead-- * w.odds.hi / w.behind++;
        at += w.direction;
        *at = weight;
        sum += weight;
    }
    return sum;
}

static double walk_finely(walk w, double *at) {
    odds_dd weight = dd_of(DECK_LIFT), sum = dd_of(0);
    for (; w.steps > 0 && weight.hi > DECK_NEGLIGIBLE; w.steps--) {
        weight = dd_mul(weight, dd_div_double(dd_mul_double(w.odds, w.ahead--), w.behind++));
        at += w.direction;
        *at = weight.hi;
        sum = dd_add_double(sum, weight.hi);
    }
    return sum.hi;
}

odds_status deck_weigh(odds_job *job, const deck_draw *draw, double copies, deck_span span,
                       deck_row *out) {
    bool is_plain = span.count <= MAX_PLAIN_WEIGHTS;
    double work_each = is_plain ? WORK_PER_PLAIN_WEIGHT : WORK_PER_FINE_WEIGHT;
    odds_status status = odds_spend(job, work_each * (double)span.count)
                             ? deck_make_rows(job, 1, span, out)
                             : ODDS_TOO_MUCH_WORK;
    if (status != ODDS_OK) {
        return status;
    }
    int64_t mode = smaller(larger((int64_t)((copies + 1) * draw->hit), span.first), last_of(span));
    double in = (double)mode, left = copies - in, *peak = out->weight + (mode - span.first);
    odds_dd inverse = is_plain ? dd_of(1 / draw->odds) : dd_div_double(dd_of(1), draw->odds);
    walk up = {left, in + 1, dd_of(draw->odds), last_of(span) - mode, 1};
    walk down = {in, left + 1, inverse, mode - span.first, -1};
    *peak = DECK_LIFT;
    double sides = is_plain ? walk_plainly(up, peak) + walk_plainly(down, peak)
                            : walk_finely(up, peak) + walk_finely(down, peak);
    double scale = DECK_LIFT / (DECK_LIFT + sides);
    for (int64_t i = 0; i < span.count; i++) {
        out->weight[i] *= scale;
    }
    return ODDS_OK;
}

static deck_row part_between(deck_row row, int64_t low, int64_t high) {
    deck_span span = overlap(row.span, low, high);
    return (deck_row){row.weight + (span.first - row.span.first), span};
}

deck_row deck_part(deck_row row, double low, double high) {
    return low > ODDS_MAX_COUNT
               ? (deck_row){row.weight, {row.span.first, 0}}
               : part_between(row, (int64_t)low, high > ODDS_MAX_COUNT ? INT64_MAX : (int64_t)high);
}

deck_row deck_trim(deck_row row) {
    while (row.span.count > 0 && row.weight[row.span.count - 1] == 0) {
        row.span.count--;
    }
    while (row.span.count > 0 && row.weight[0] == 0) {
        row = (deck_row){row.weight + 1, {row.span.first + 1, row.span.count - 1}};
    }
    return row;
}

bool deck_add_product(odds_job *job, deck_row sum, deck_row one, deck_row other) {
    const deck_row *longer = one.span.count >= other.span.count ? &one : &other;
    deck_row shorter =
        part_between(longer == &one ? other : one, sum.span.first - last_of(longer->span),
                     last_of(sum.span) - longer->span.first);
    double pass = WORK_PER_PRODUCT * (double)smaller(longer->span.count, sum.span.count);
    if (!odds_spend(job, WORK_PER_CALL + (double)shorter.span.count * (WORK_PER_PASS + pass))) {
        return false;
    }
    ODDS_PICK(job, deck_convolve)(&sum, longer, &shorter);
    return true;
}

void deck_lower(deck_row first, size_t rows) {
    for (size_t i = 0; i < rows * (size_t)first.span.count; i++) {
        double weight = first.weight[i];
        first.weight[i] = (weight > DECK_NEGLIGIBLE * DECK_LIFT ? weight : 0) * (1 / DECK_LIFT);
    }
}
