/* The largest banners that are promised, in forms whose answers follow from binomials. */
#include "core/dist/binomial_oracle.h"
#include "core/family/pity/pity_oracle.h"
#include "support/check.h"

#include <math.h>

static const pity_state FIFTY_FIFTY[] = {{0.5, 0, 1}, {1, 0, 0}};

/* No hit until the last entry, which has `rate`. Under the 50/50, a copy takes one hit or two. */
static odds_model late_banner(size_t pulls, double rate, double copies) {
    double *rates = odds_alloc(check_job, 2 * pulls, sizeof *rates), *miss = rates + pulls;
    rates[pulls - 1] = rate;
    for (size_t k = 0; k < pulls; k++) {
        miss[k] = 1 - rates[k];
    }
    pity_rules rules = {rates, miss, pulls, FIFTY_FIFTY, 2, .copies = copies, .batch = 1};
    odds_model model;
    CHECK_OK(pity_prepare(&rules, check_job, &model));
    return model;
}

/* With h hits in all, h (pulls - 1) pulls are idle and the rest are like a flat banner's. */
static odds_tails late_tails(size_t pulls, double rate, int copies, double tries) {
    odds_tails sum = {0, 0};
    double weight = ldexp(1, -copies);
    for (int losses = 0; losses <= copies; losses++) {
        double hits = copies + losses, live = tries - hits * ((double)pulls - 1);
        odds_tails given =
            live < hits ? (odds_tails){0, 1} : binomial_oracle_tails(hits, live, rate, 1 - rate);
        sum = (odds_tails){sum.done + weight * given.done, sum.pending + weight * given.pending};
        weight *= (copies - losses) / (losses + 1.0);
    }
    return sum;
}

static void check_late_banner(size_t pulls, double rate, int copies) {
    static const double CHANCES[] = {1e-12, 0.999999};
    odds_model model = late_banner(pulls, rate, copies);
    double gap = (double)pulls - 1 + 1 / rate, gap_variance = (1 - rate) / rate / rate;
    odds_moments got,
        want = {1.5 * copies * gap, sqrt(copies * (1.5 * gap_variance + gap * gap / 4))};
    CHECK_OK(odds_mean_and_sd(&model, check_job, &got));
    CHECK_ACCURATE("PITYEXP", got.mean, want.mean, 1e-12);
    CHECK_ERROR("PITYSD", check_sd_error(got, want), 2e-10);
    CHECK(check_sim_agrees(&model, 500, want.mean));
    for (size_t i = 0; i < sizeof CHANCES / sizeof *CHANCES; i++) {
        double tries = 0;
        odds_tails tails;
        CHECK_OK(odds_quantile(&model, check_job, CHANCES[i], &tries));
        CHECK_OK(odds_tails_at(&model, check_job, tries, &tails));
        odds_tails exact = late_tails(pulls, rate, copies, tries);
        CHECK_ACCURATE("PITYPROB, past 10,000 pulls", tails.done, exact.done, 1e-10);
        CHECK_ACCURATE("PITYPROB, past 10,000 pulls", tails.pending, exact.pending, 1e-10);
        CHECK(odds_reaches(exact, CHANCES[i]));
        CHECK(!odds_reaches(late_tails(pulls, rate, copies, tries - 1), CHANCES[i]));
    }
}

static void a_hundred_copies_of_a_hundred_pulls(void) {
    check_late_banner(100, 0.1, 100);
    check_late_banner(100, 1e-7, 100);
}

static void one_copy_of_ten_thousand_pulls(void) {
    check_late_banner(10000, 1e-3, 1);
    check_late_banner(10000, 1e-9, 1);
}

/* No two rates are alike, so every age is weighted by itself. */
static pity_rules uneven_banner(size_t pulls, const pity_state *states, size_t count) {
    double *rates = odds_alloc(check_job, 2 * pulls, sizeof *rates), *miss = rates + pulls;
    for (size_t k = 0; k < pulls; k++) {
        rates[k] = k + 1 < pulls ? check_log_uniform(0.01, 1) / (double)pulls : 1;
        miss[k] = 1 - rates[k];
    }
    return (pity_rules){rates, miss, pulls, states, count, .copies = 1, .batch = 1};
}

static void long_uneven_curves_match_the_chain(void) {
    enum { PULLS = 700 };
    static const size_t LENGTHS[] = {161, 300};
    static odds_tails want[PULLS + 1];
    for (size_t i = 0; i < sizeof LENGTHS / sizeof *LENGTHS; i++) {
        pity_rules rules = uneven_banner(LENGTHS[i], FIFTY_FIFTY, 2);
        rules.copies = 4;
        rules.pity = 40;
        rules.spark = 237;
        odds_model model;
        CHECK_OK(pity_prepare(&rules, check_job, &model));
        pity_oracle_curve(&rules, PULLS, want);
        for (int pulls = PULLS; pulls > 0; pulls--) {
            odds_tails got;
            CHECK_OK(odds_tails_at(&model, check_job, pulls, &got));
            CHECK_ACCURATE("PITYPROB", got.done, want[pulls].done, 1e-12);
        }
    }
}

static void ten_thousand_uneven_pulls_and_ten_states_are_within_the_limit(void) {
    pity_state losses[10];
    for (size_t s = 0; s < 10; s++) {
        losses[s] = (pity_state){s < 9 ? 0.25 : 1, 0, s < 9 ? s + 1 : 0};
    }
    pity_rules rules = uneven_banner(10000, losses, 10);
    odds_model model;
    CHECK_OK(pity_prepare(&rules, check_job, &model));
    check_job->work_left /= 4; /* a forecast is given the benefit of the doubt */
    CHECK_OK(model.methods->foresee(&model, check_job, model.worst - 1));
}

/* Where every other hit is wanted, a copy is two successes of a flat rate. */
static void thirty_thousand_copies_keep_their_digits(void) {
    static const pity_state EVERY_OTHER[] = {{0, 0, 1}, {1, 0, 0}};
    static const double RATE = 0x1p-7, MISS = 1 - 0x1p-7, COPIES = 30000;
    pity_rules rules = {&RATE, &MISS, 1, EVERY_OTHER, 2, .copies = COPIES, .batch = 1};
    odds_model model;
    CHECK_OK(pity_prepare(&rules, check_job, &model));
    for (int sds = -30; sds <= 10; sds += 10) {
        double tries = floor((2 * COPIES + sds * sqrt(2 * COPIES)) / RATE);
        odds_tails got, want = binomial_oracle_tails(2 * COPIES, tries, RATE, MISS);
        CHECK_OK(odds_tails_at(&model, check_job, tries, &got));
        CHECK_ACCURATE("PITYPROB, past 10,000 pulls", got.done, want.done, 1e-10);
        CHECK_ACCURATE("PITYPROB, past 10,000 pulls", got.pending, want.pending, 1e-10);
    }
}

static void hopeless_questions_are_refused_before_the_work(void) {
    odds_model model = late_banner(100, 0.1, 1e9);
    double mean = 0, tries = 0;
    CHECK_OK(odds_mean(&model, check_job, &mean));
    CHECK_CLOSE(mean, 1.5e9 * 109, 1e-12);
    CHECK(odds_quantile(&model, check_job, 0.5, &tries) == ODDS_TOO_MUCH_WORK);
    CHECK(model.methods->foresee(&model, check_job, floor(mean)) == ODDS_TOO_MUCH_WORK);
    CHECK(check_job->work_left > 0.99 * ODDS_WORK_LIMIT);
}

TEST_MAIN(TEST(a_hundred_copies_of_a_hundred_pulls), TEST(one_copy_of_ten_thousand_pulls),
          TEST(long_uneven_curves_match_the_chain),
          TEST(ten_thousand_uneven_pulls_and_ten_states_are_within_the_limit),
          TEST(thirty_thousand_copies_keep_their_digits),
          TEST(hopeless_questions_are_refused_before_the_work))
