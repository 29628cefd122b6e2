/* The six questions against the plain chain, SIM and DROP. */
#include "core/family/drop/drop.h"
#include "core/family/pity/pity_oracle.h"
#include "core/family/pity/pity_samples.h"
#include "support/check.h"

#include <math.h>

enum { CURVE = 200 };

static bool prepare(const pity_rules *rules, odds_model *model) {
    check_restart_job();
    return CHECK_OK(pity_prepare(rules, check_job, model));
}

/* A pending tail so small cannot show in PROB or INV, and is dropped where it would be dear. */
static bool tails_match(odds_model *model, double pulls, odds_tails want) {
    static const double UNSEEN = 1e-30;
    odds_tails got;
    return CHECK_OK(odds_tails_at(model, check_job, pulls, &got)) &&
           CHECK_ACCURATE("PITYPROB", got.done, want.done, 1e-12) &&
           ((got.pending == 0 && want.pending < UNSEEN) ||
            CHECK_ACCURATE("PITYPROB", got.pending, want.pending, 1e-12));
}

static bool moments_match(odds_model *model, odds_moments want) {
    odds_moments got;
    return CHECK_OK(odds_mean_and_sd(model, check_job, &got)) &&
           CHECK_ACCURATE("PITYEXP", got.mean, want.mean, 1e-12) &&
           CHECK_ERROR("PITYSD", check_sd_error(got, want), 2e-10);
}

/* Runs `holds` on seeded banners, and prints the first for which it fails. */
static void for_banners(int rounds, pity_bounds most, bool (*holds)(const pity_rules *)) {
    for (int round = 0; round < check_rounds(rounds); round++) {
        pity_sample sample;
        pity_sample_draw(&sample, most);
        if (!holds(&sample.rules)) {
            pity_sample_print(&sample);
            return;
        }
    }
}

static bool range_matches(const odds_model *model, pity_range seen) {
    return (isinf(seen.least) ? CHECK(model->least > CURVE || model->ever == 0)
                              : CHECK(model->least == seen.least)) &&
           CHECK(isinf(seen.worst) ? model->worst > CURVE : model->worst == seen.worst);
}

static bool quantile_matches(const pity_rules *rules, const odds_tails *want, double chance) {
    if (chance < 1e-290 || chance == 1 || !odds_reaches(want[CURVE], chance)) {
        return true;
    }
    size_t least = 0;
    while (!odds_reaches(want[least], chance)) {
        least++;
    }
    odds_model model;
    double got = 0;
    return prepare(rules, &model) && CHECK_OK(odds_quantile(&model, check_job, chance, &got)) &&
           CHECK_ERROR("PITYINV", fabs(got - (double)least), 0);
}

/* A lone point and a whole curve may take different routes. A chance on the curve is a tie. */
static bool curve_matches(const pity_rules *rules) {
    odds_tails want[CURVE + 1];
    pity_range seen = pity_oracle_curve(rules, CURVE, want);
    odds_model model;
    int lone = check_between(0, CURVE);
    bool held = prepare(rules, &model) && range_matches(&model, seen) &&
                tails_match(&model, lone, want[lone]) && prepare(rules, &model);
    for (int pulls = 0; held && pulls <= CURVE; pulls++) {
        held = tails_match(&model, pulls, want[pulls]);
    }
    return held && quantile_matches(rules, want, want[lone].done) &&
           quantile_matches(rules, want, check_corner_chance());
}

static void short_curves_match_the_chain(void) {
    for_banners(100, (pity_bounds){5, 4, 4, 60, 12}, curve_matches);
}

static void long_curves_match_the_chain(void) {
    for_banners(20, (pity_bounds){PITY_SAMPLE_PULLS, 3, 4, 150, 12}, curve_matches);
}

static bool far_quantile_matches(odds_model *model, pity_powers *powers) {
    double chance = check_corner_chance() * model->ever, got = 0;
    odds_status status = odds_quantile(model, check_job, chance, &got);
    if (chance == 0 || chance >= model->ever) {
        return true;
    }
    if (status == ODDS_OUT_OF_RANGE) {
        return CHECK(!odds_reaches(pity_powers_tails(powers, ODDS_MAX_COUNT), chance));
    }
    /* So far out, neighbours may differ by less than the tails' own rounding. */
    double slack = floor(got * 1e-13);
    return CHECK_OK(status) &&
           CHECK(odds_reaches(pity_powers_tails(powers, got + slack), chance)) &&
           CHECK(!odds_reaches(pity_powers_tails(powers, got - slack - 1), chance));
}

static bool powers_match(const pity_rules *rules) {
    static const double IN_THE_END = 1e34;
    odds_model model;
    if (!prepare(rules, &model)) {
        return false;
    }
    pity_powers *powers = pity_powers_new(rules);
    double usual = 1000;
    bool held;
    if (model.may_never_finish) {
        odds_tails end = pity_powers_tails(powers, IN_THE_END);
        held = CHECK(end.pending > 0) && CHECK_ACCURATE("PITYPROB", model.ever, end.done, 1e-12) &&
               tails_match(&model, IN_THE_END, end);
    } else {
        odds_moments want = pity_powers_moments(powers);
        usual = want.mean;
        held = moments_match(&model, want);
    }
    for (int i = 0; held && i < 3; i++) {
        double pulls = floor(fmin(usual * check_log_uniform(1e-3, 100), ODDS_MAX_COUNT / 2));
        held = tails_match(&model, pulls, pity_powers_tails(powers, pulls));
    }
    held = held && far_quantile_matches(&model, powers);
    pity_powers_free(powers);
    return held;
}

static void moments_and_far_tails_match_the_matrix(void) {
    for_banners(60, (pity_bounds){3, 3, 2, 300, 12}, powers_match);
}

static void state_tables_match_the_matrix(void) {
    for_banners(20, (pity_bounds){1, PITY_SAMPLE_STATES, 3, 0, 4}, powers_match);
}

static void far_sparks_and_large_batches_match_the_matrix(void) {
    for_banners(30, (pity_bounds){3, 2, 3, 1e12, 1e6}, powers_match);
}

static bool sim_agrees(const pity_rules *rules) {
    static const double RUNS = 2000, LONGEST_MEAN = 1000;
    odds_model model;
    double mean = 0;
    if (!prepare(rules, &model) || model.may_never_finish) {
        return true;
    }
    return CHECK_OK(odds_mean(&model, check_job, &mean)) &&
           (mean > LONGEST_MEAN || CHECK(check_sim_agrees(&model, RUNS, mean)));
}

static void sim_agrees_with_the_mean(void) {
    for_banners(100, (pity_bounds){20, 4, 4, 100, 12}, sim_agrees);
}

/* If every hit is wanted and the one before it is not, a copy takes two drops. */
static void a_flat_banner_is_a_drop(void) {
    static const pity_state EVERY_OTHER[] = {{0, 0, 1}, {1, 0, 0}};
    for (int round = 0; round < check_rounds(30); round++) {
        double rate = check_corner_chance(), miss = 1 - rate, copies = check_between(1, 100);
        pity_rules rules = {&rate, &miss, 1, EVERY_OTHER, 2, .copies = copies, .batch = 1};
        drop_item item = {rate, miss, 2 * copies, 1};
        odds_model model, drop = drop_model(&item);
        odds_moments want;
        odds_tails tails;
        if (prepare(&rules, &model) && CHECK_OK(odds_mean_and_sd(&drop, check_job, &want)) &&
            moments_match(&model, want)) {
            double pulls = floor(want.mean * check_log_uniform(0.5, 2));
            CHECK_OK(odds_tails_at(&drop, check_job, pulls, &tails));
            tails_match(&model, pulls, tails);
        }
    }
}

TEST_MAIN(TEST(short_curves_match_the_chain), TEST(long_curves_match_the_chain),
          TEST(moments_and_far_tails_match_the_matrix), TEST(state_tables_match_the_matrix),
          TEST(far_sparks_and_large_batches_match_the_matrix), TEST(sim_agrees_with_the_mean),
          TEST(a_flat_banner_is_a_drop))
