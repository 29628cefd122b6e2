/* What the families stand on: the job, the dice, INV's search and SIM's averaging. */
#include "core/model/curve.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>

/* T is geometric. The guess is the true answer times `skew`, to try the search from bad starts. */
typedef struct {
    double chance, skew;
    int probes;
} geometric;

static odds_status geometric_tails(odds_model *model, odds_job *job, double tries,
                                   odds_tails *out) {
    (void)job;
    geometric *g = model->state;
    double log_pending = tries * log1p(-g->chance);
    *out = (odds_tails){-expm1(log_pending), exp(log_pending)};
    g->probes++;
    return ODDS_OK;
}

static odds_status geometric_guess(odds_model *model, odds_job *job, double chance, double *tries) {
    (void)job;
    const geometric *g = model->state;
    *tries = g->skew * log1p(-chance) / log1p(-g->chance);
    return ODDS_OK;
}

static odds_status geometric_play(odds_model *model, odds_job *job, odds_random *random,
                                  double *tries) {
    const geometric *g = model->state;
    *tries = odds_random_wait(random, odds_wait_for(g->chance, 1 - g->chance));
    return odds_spend(job, g->skew) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

static const odds_methods GUESSING = {
    .tails = geometric_tails, .play = geometric_play, .guess = geometric_guess};
static const odds_methods CREEPING = {.tails = geometric_tails, .play = geometric_play};

static odds_model model_of(const odds_methods *methods, geometric *g) {
    return (odds_model){.methods = methods, .state = g, .least = 1, .worst = INFINITY};
}

static bool reached_at(odds_model *model, double tries, double chance) {
    odds_tails tails;
    return CHECK_OK(odds_tails_at(model, check_job, tries, &tails)) && odds_reaches(tails, chance);
}

static void inv_is_the_least_that_reaches_from_any_start(void) {
    static const double SKEWS[] = {1, 0, 0.9, 1e-6, 1e6, INFINITY, NAN};
    for (int round = 0; round < check_rounds(700); round++) {
        geometric g = {.chance = check_log_uniform(1e-12, 0.999), .skew = SKEWS[round % 7]};
        odds_model model = model_of(round % 10 ? &GUESSING : &CREEPING, &g);
        double chance = fmin(check_corner_chance(), 1 - 1e-15), tries = 0;
        if (!CHECK_OK(odds_quantile(&model, check_job, chance, &tries)) ||
            !CHECK(reached_at(&model, tries, chance) && !reached_at(&model, tries - 1, chance))) {
            printf("rate %.17g, chance %.17g, skew %g\n", g.chance, chance, g.skew);
            return;
        }
    }
}

static void a_good_guess_needs_two_probes(void) {
    geometric g = {.chance = 0.001, .skew = 1};
    odds_model model = model_of(&GUESSING, &g);
    double tries = 0;
    CHECK_OK(odds_quantile(&model, check_job, 0.99, &tries));
    CHECK(tries == 4603 && g.probes == 2);
}

static void inv_refuses_what_has_no_answer(void) {
    geometric g = {.chance = 1e-17, .skew = 1};
    odds_model model = model_of(&GUESSING, &g);
    double tries = 0;
    CHECK(odds_quantile(&model, check_job, 0.5, &tries) == ODDS_OUT_OF_RANGE);
    CHECK(odds_quantile(&model, check_job, 1, &tries) == ODDS_NO_WORST_CASE);
    model.may_never_finish = true;
    model.ever = 0.3;
    CHECK(odds_quantile(&model, check_job, 0.31, &tries) == ODDS_UNREACHABLE);
    CHECK(odds_quantile(&model, check_job, 0, &tries) == ODDS_OK && tries == 0);
}

static void sim_has_the_mean_and_error_of_its_plays(void) {
    static const double RUNS = 40000;
    for (int power = 1; power <= 300; power *= 6) {
        geometric g = {.chance = pow(10, -power)};
        odds_model model = model_of(&CREEPING, &g);
        odds_sample sample;
        double error = sqrt(1 - g.chance) / g.chance / sqrt(RUNS);
        CHECK_OK(odds_simulate(&model, check_job, RUNS, -power, &sample));
        CHECK(fabs(sample.mean - 1 / g.chance) < 4 * error);
        CHECK_CLOSE(sample.standard_error, error, 0.05);
    }
}

static void a_hopeless_sim_stops_early(void) {
    geometric g = {.chance = 0.5, .skew = 1e5};
    odds_model model = model_of(&CREEPING, &g);
    odds_sample sample;
    CHECK(odds_simulate(&model, check_job, 1e15, 1, &sample) == ODDS_TOO_MUCH_WORK);
    CHECK(odds_simulate(&model, check_job, 1e6, 1, &sample) == ODDS_TOO_MUCH_WORK);
    CHECK(check_job->work_left > 0.9 * ODDS_WORK_LIMIT);
}

/* From the state {1, 2, 3, 4}, the definition gives rotl(1 + 4, 23) + 1, and then from the state
 * {7, 0, 262146, 6 * 2^45}, rotl(7 + 6 * 2^45, 23) + 7. */
static void the_generator_is_xoshiro256pp(void) {
    odds_random random = {{1, 2, 3, 4}};
    CHECK(odds_random_bits(&random) == (5U << 23) + 1);
    CHECK(odds_random_bits(&random) == (7U << 23) + (6U << 4) + 7);
}

static void an_alias_table_gives_each_weight_its_share(void) {
    enum { COUNT = 9 };
    for (int round = 0; round < check_rounds(100); round++) {
        double weight[COUNT], share[COUNT] = {0}, sum = 0;
        for (int i = 0; i < COUNT; i++) {
            weight[i] = i > 0 && check_between(0, 3) == 0 ? 0 : 50 * check_corner_chance();
            sum += weight[i];
        }
        odds_alias table;
        CHECK_OK(odds_alias_build(&table, check_job, weight, COUNT));
        for (size_t i = 0; i < table.count; i++) {
            double keep = fmin(table.slot[i].keep, 1);
            share[i] += keep / COUNT;
            share[table.slot[i].other] += (1 - keep) / COUNT;
        }
        for (int i = 0; i < COUNT; i++) {
            CHECK(weight[i] == 0 ? share[i] == 0 : fabs(share[i] - weight[i] / sum) < 1e-14);
        }
    }
}

static void a_mark_releases_only_what_came_after_it(void) {
    char *kept = odds_alloc(check_job, 10, 1);
    odds_mark mark = odds_take_mark(check_job);
    char *middle = odds_alloc(check_job, 100, 1);
    CHECK(odds_alloc(check_job, 1000, 1) != NULL);
    odds_free(check_job, middle);
    kept[9] = 7;
    kept = odds_resize(check_job, kept, 5000, 1);
    odds_release(check_job, mark);
    CHECK(check_job->bytes_held == 5000 && check_job->bytes_peak == 6000);
    CHECK(kept[9] == 7 && kept[4999] == 0);
}

static void memory_and_work_have_limits(void) {
    odds_curve curve = {0};
    CHECK(odds_alloc(check_job, ODDS_MEMORY_LIMIT + 1, 1) == NULL);
    CHECK(odds_alloc(check_job, SIZE_MAX / 2 + 2, 2) == NULL);
    CHECK(!odds_spend(check_job, NAN) && !odds_spend(check_job, ODDS_WORK_LIMIT + 1));
    CHECK(odds_curve_reserve(&curve, check_job, 1e300) == ODDS_TOO_MUCH_WORK);
    CHECK(check_job->work_left == ODDS_WORK_LIMIT);
}

TEST_MAIN(TEST(inv_is_the_least_that_reaches_from_any_start), TEST(a_good_guess_needs_two_probes),
          TEST(inv_refuses_what_has_no_answer), TEST(sim_has_the_mean_and_error_of_its_plays),
          TEST(a_hopeless_sim_stops_early), TEST(the_generator_is_xoshiro256pp),
          TEST(an_alias_table_gives_each_weight_its_share),
          TEST(a_mark_releases_only_what_came_after_it), TEST(memory_and_work_have_limits))
