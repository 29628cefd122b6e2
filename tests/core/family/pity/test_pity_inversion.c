/* The two inversions are chosen for banners too large for an oracle, so they are called directly.
 */
#include "core/family/pity/inversion.h"
#include "core/family/pity/pity_oracle.h"
#include "core/family/pity/pity_samples.h"
#include "core/family/pity/renewal.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>

static const double PROMISE = 1e-10, CLOSE_PROMISE = 1e-12, UNSEEN = 1e-30, WORK_PER_CASE = 2e7;

typedef struct {
    pity_sample sample;
    pity_banner banner;
    pity_wins wins;
    double pulls;
    odds_tails got;
} trial;

static bool by_contour(trial *t) {
    pity_inversion inversion;
    return pity_inversion_start(&inversion, &t->wins, check_job, t->pulls, t->banner.copies) &&
           pity_contour_tails(&inversion, &t->got);
}

static bool by_far_contour(trial *t) {
    return pity_contour_suits(&t->banner, t->pulls) && by_contour(t);
}

/* The question is anywhere within the circle's reach. */
static bool by_circle(trial *t) {
    pity_inversion inversion;
    pity_circle circle = {0};
    if (!pity_inversion_start(&inversion, &t->wins, check_job, t->pulls, t->banner.copies) ||
        !pity_circle_draw(&circle, &inversion)) {
        return false;
    }
    t->pulls = fmax(t->pulls + trunc(circle.reach * check_between(-2, 2) / 2), 1);
    return pity_circle_tails(&circle, check_job, t->pulls, t->banner.copies, &t->got);
}

typedef bool (*method)(trial *);

/* Whether the integral answers, somewhere from far below the mean to far above. */
static bool integrates(trial *t, method inverts, pity_bounds most, double most_pulls) {
    pity_outlook outlook;
    check_restart_job();
    pity_sample_draw(&t->sample, most);
    if (!CHECK_OK(pity_banner_build(&t->banner, &t->sample.rules, check_job)) ||
        !CHECK_OK(pity_wins_start(&t->wins, &t->banner, check_job, 1, 1)) ||
        !CHECK_OK(pity_wins_outlook(&t->wins, t->banner.copies, &outlook))) {
        return false;
    }
    odds_moments moments = outlook.moments;
    t->pulls =
        floor(check_between(0, 2) ? moments.mean + (check_log_uniform(1, 30) - 4) * moments.sd
                                  : moments.mean * check_log_uniform(1e-3, 1));
    check_job->work_left = WORK_PER_CASE;
    return t->pulls >= 1 && t->pulls <= most_pulls && inverts(t);
}

static odds_tails by_matrix(trial *t) {
    pity_powers *powers = pity_powers_new(&t->sample.rules);
    odds_tails tails = pity_powers_tails(powers, t->pulls);
    pity_powers_free(powers);
    return tails;
}

static odds_tails by_walk(trial *t) {
    pity_renewal walk;
    odds_sum done = {0}, pending = {0};
    pity_stride stride = {0};
    check_job->work_left = ODDS_WORK_LIMIT;
    bool going = CHECK_OK(pity_renewal_start(&walk, &t->banner, check_job));
    while (going && walk.pulls < t->pulls) {
        double before = walk.pulls;
        going = pity_renewal_on(&walk, check_job, &stride) == ODDS_OK;
        for (size_t i = 0; going && i < stride.count; i++) {
            odds_sum_add(before + (double)i < t->pulls ? &done : &pending, stride.finish[i]);
        }
    }
    CHECK(going);
    return pity_tails_of(odds_sum_value(done), odds_sum_value(pending) + stride.pending);
}

/* The integral may decline, but not so often that the test would pass on too few cases. */
static void compare(method inverts, int cases, pity_bounds most, double most_pulls,
                    odds_tails (*other)(trial *)) {
    enum { MOST_DRAWS_PER_CASE = 40 };
    int wanted = check_rounds(cases), answered = 0;
    for (int draw = 0; answered < wanted && draw < MOST_DRAWS_PER_CASE * wanted; draw++) {
        trial t;
        if (!integrates(&t, inverts, most, most_pulls)) {
            continue;
        }
        odds_tails want = other(&t);
        answered++;
        bool is_far = t.pulls > PITY_CLOSE_PULLS;
        const char *name = is_far ? "PITYPROB, past 10,000 pulls" : "PITYPROB";
        double promise = is_far ? PROMISE : CLOSE_PROMISE;
        if (!CHECK_ACCURATE(name, t.got.done, want.done, promise) ||
            !(want.pending < UNSEEN && inverts != by_circle
                  ? CHECK(t.got.pending < 2 * UNSEEN)
                  : CHECK_ACCURATE(name, t.got.pending, want.pending, promise))) {
            printf("%.17g,", t.pulls);
            pity_sample_print(&t.sample);
            return;
        }
    }
    CHECK(answered == wanted);
}

static void far_pulls_match_the_matrix(void) {
    compare(by_far_contour, 20, (pity_bounds){3, 3, 3, 0, 1}, ODDS_MAX_COUNT, by_matrix);
    compare(by_far_contour, 10, (pity_bounds){2, PITY_SAMPLE_STATES, 2, 0, 1}, ODDS_MAX_COUNT,
            by_matrix);
}

static void many_copies_of_long_curves_match_the_walk(void) {
    compare(by_far_contour, 6, (pity_bounds){PITY_SAMPLE_PULLS, 3, 100, 0, 1}, 3e4, by_walk);
}

static void cauchy_sums_match_the_matrix_and_the_walk(void) {
    compare(by_circle, 10, (pity_bounds){3, 3, 3, 0, 1}, ODDS_MAX_COUNT, by_matrix);
    compare(by_circle, 100, (pity_bounds){PITY_SAMPLE_PULLS, PITY_SAMPLE_STATES, 30, 0, 1}, 1e4,
            by_walk);
    compare(by_circle, 10, (pity_bounds){8, 3, 1000, 0, 1}, 1e4, by_walk);
}

/* Here the imaginary parts of the first panel and of its halves agree by chance, and are both off.
 */
static void a_chance_agreement_is_not_convergence(void) {
    static const double RATE = 0.7, MISS = 1 - 0.7, PULLS = 17466;
    static const pity_state RARE = {0.001392795025034426, 0, 0};
    pity_rules rules = {&RATE, &MISS, 1, &RARE, 1, .copies = 1, .batch = 1};
    trial t = {.pulls = PULLS};
    if (CHECK_OK(pity_banner_build(&t.banner, &rules, check_job)) &&
        CHECK_OK(pity_wins_start(&t.wins, &t.banner, check_job, 1, 1)) && CHECK(by_contour(&t))) {
        CHECK_CLOSE(t.got.pending, exp(PULLS * log1p(-RATE * RARE.chance)), 1e-12);
    }
}

/* Wins end in either of two states, so 400 matrices are multiplied, and the product is rescaled. */
static void a_long_product_of_wins_stays_in_range(void) {
    static const double RATE = 0.125, MISS = 0.875, PULLS[] = {4000, 9600, 13000};
    static const pity_state BY_TURNS[] = {{0.5, 1, 0}, {0.25, 0, 1}};
    pity_rules rules = {&RATE, &MISS, 1, BY_TURNS, 2, .copies = 400, .batch = 1};
    trial t;
    bool ok = CHECK_OK(pity_banner_build(&t.banner, &rules, check_job)) &&
              CHECK_OK(pity_wins_start(&t.wins, &t.banner, check_job, 1, 1));
    for (size_t i = 0; ok && i < sizeof PULLS / sizeof *PULLS; i++) {
        t.pulls = PULLS[i];
        odds_tails want = by_walk(&t);
        ok = CHECK(by_contour(&t)) && CHECK_CLOSE(t.got.done, want.done, PROMISE) &&
             CHECK_CLOSE(t.got.pending, want.pending, PROMISE);
    }
}

TEST_MAIN(TEST(a_long_product_of_wins_stays_in_range), TEST(a_chance_agreement_is_not_convergence),
          TEST(far_pulls_match_the_matrix), TEST(cauchy_sums_match_the_matrix_and_the_walk),
          TEST(many_copies_of_long_curves_match_the_walk))
