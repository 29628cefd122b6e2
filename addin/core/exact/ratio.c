#include "core/exact/ratio.h"

#include <math.h>

void ratio_set(big_context *c, ratio *x, big top, big bottom) {
    big_gcd(c, &x->common, top, bottom);
    big_set(c, &x->top, top);
    big_set(c, &x->bottom, bottom);
    big_divide(c, &x->top, x->common);
    big_divide(c, &x->bottom, x->common);
}

/* The sum can lose only a factor that the two bottoms share: Knuth, volume 2, 4.5.1. */
void ratio_add(big_context *c, ratio *x, const ratio *y) {
    big_gcd(c, &x->common, x->bottom, y->bottom);
    big_divide(c, &x->bottom, x->common);
    big_set(c, &x->part, y->bottom);
    big_divide(c, &x->part, x->common);
    big_multiply(c, &x->top, x->part);
    big_set(c, &x->part, x->bottom);
    big_multiply(c, &x->part, y->top);
    big_add(c, &x->top, x->part);
    big_multiply(c, &x->bottom, y->bottom);

    big_gcd(c, &x->part, x->top, x->common);
    big_divide(c, &x->top, x->part);
    big_divide(c, &x->bottom, x->part);
}

void ratio_multiply(big_context *c, ratio *x, const ratio *y) {
    big_gcd(c, &x->common, x->top, y->bottom);
    big_gcd(c, &x->part, y->top, x->bottom);
    big_multiply(c, &x->common, x->part);
    big_multiply(c, &x->top, y->top);
    big_multiply(c, &x->bottom, y->bottom);
    big_divide(c, &x->top, x->common);
    big_divide(c, &x->bottom, x->common);
}

static void set_whole(big_context *c, ratio *x, double number) {
    int doublings = number > ODDS_MAX_COUNT ? ilogb(number) - 52 : 0;
    big_set(c, &x->top, BIG((uint64_t)ldexp(number, -doublings)));
    big_double(c, &x->top, (unsigned)doublings);
    big_set(c, &x->bottom, BIG(1));
}

/* The numbers that round to a double lie between these. The ends themselves never matter, since
 * the double has a smaller denominator than either. */
typedef struct {
    big low_top, low_bottom, high_top, high_bottom;
} interval;

static interval rounding_interval(big_context *c, double number) {
    double below = number - nextafter(number, 0), above = nextafter(number, INFINITY) - number;
    uint64_t half_steps = 2 * (uint64_t)(number / below);
    interval ends = {0};
    big_set(c, &ends.low_top, BIG(half_steps - 1));
    big_set(c, &ends.high_top, BIG(half_steps + (uint64_t)(above / below)));
    big_set(c, &ends.low_bottom, BIG(1));
    big_double(c, &ends.low_bottom, (unsigned)(1 - ilogb(below)));
    big_set(c, &ends.high_bottom, ends.low_bottom);
    return ends;
}

/* Takes the next term of the continued fraction that the ends share, and leaves the reciprocals of
 * what is left. If they share none, takes the least whole number between them, and returns false.
 */
static bool take_term(big_context *c, interval *ends, big *term, big *scratch) {
    big_divide_leaving(c, &ends->low_top, ends->low_bottom, term);
    big_set(c, scratch, ends->high_bottom);
    big_multiply(c, scratch, *term);
    big_add(c, &ends->high_top, big_negated(*scratch));
    if (big_compare(ends->high_top, ends->high_bottom) > 0) {
        big_add(c, term, BIG(1));
        return false;
    }
    *ends = (interval){ends->high_bottom, ends->high_top, ends->low_bottom, ends->low_top};
    return big_ok(c);
}

/* The next convergent's top or bottom: term * latest + before. */
static void advance(big_context *c, big *latest, big *before, big term, big *scratch) {
    big_set(c, scratch, *latest);
    big_multiply(c, scratch, term);
    big_add(c, before, *scratch);
    big_swap(latest, before);
}

void ratio_set_simplest(big_context *c, ratio *x, double number) {
    if (number == floor(number)) {
        set_whole(c, x, number);
        return;
    }
    interval ends = rounding_interval(c, number);
    big top_before = {0}, bottom_before = {0}, *term = &x->part, *scratch = &x->common;
    big_set(c, &x->top, BIG(1));
    big_set(c, &x->bottom, BIG(0));
    big_set(c, &bottom_before, BIG(1));
    for (bool goes_on = true; goes_on;) {
        goes_on = take_term(c, &ends, term, scratch);
        advance(c, &x->top, &top_before, *term, scratch);
        advance(c, &x->bottom, &bottom_before, *term, scratch);
    }
    const big spent[] = {ends.low_top,     ends.low_bottom, ends.high_top,
                         ends.high_bottom, top_before,      bottom_before};
    for (size_t i = 0; i < sizeof spent / sizeof *spent; i++) {
        odds_free(c->job, spent[i].limb);
    }
}

void ratio_limit_bottom(big_context *c, big bottom) {
    if (bottom.length > RATIO_MOST_BITS / 32) {
        big_fail(c, ODDS_OUT_OF_RANGE);
    }
}

odds_status ratio_write(big_context *c, const ratio *x, const char **text) {
    if (!big_ok(c)) {
        return c->status;
    }
    char *room = odds_alloc(c->job, big_text_room(x->top) + big_text_room(x->bottom), 1);
    if (!room) {
        return ODDS_NO_MEMORY;
    }
    size_t length = big_write(c, x->top, room);
    if (!big_is_one(x->bottom)) {
        room[length] = '/';
        big_write(c, x->bottom, room + length + 1);
    }
    *text = room;
    return c->status;
}
