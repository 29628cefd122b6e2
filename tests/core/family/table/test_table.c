#include "core/family/table/prune.h"
#include "core/family/table/table_oracle.h"
#include "core/family/table/walk.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>

static const double PROMISE = 1e-12;

static double ask(const table_set *set, table_measure measure, size_t item) {
    double value = NAN;
    table_odds *odds = table_odds_for(check_job, set, measure);
    CHECK(odds && table_odds_at(odds, check_job, item, set->tables - 1, &value) == ODDS_OK);
    return value;
}

static void rates_and_yields_match_every_outcome(void) {
    for (int round = 0; round < check_rounds(60); round++) {
        table_sample sample;
        double chance, mean, rate[3] = {0}, yield[3] = {0};
        check_restart_job();
        table_draw_sample(&sample, 3, 0);
        table_oracle_item(&sample.set, 1, &chance, &mean);
        CHECK_ACCURATE("TABLERATE", ask(&sample.set, TABLE_CHANCE_OF_ANY, 1), chance, PROMISE);
        CHECK_ACCURATE("TABLEYIELD", ask(&sample.set, TABLE_MEAN_QUANTITY, 1), mean, PROMISE);
        CHECK_OK(table_yields(check_job, &sample.set, yield));
        CHECK_ACCURATE("TABLEITEMS", yield[1], mean, PROMISE);
        CHECK_OK(table_rates(check_job, &sample.set, rate));
        CHECK_ACCURATE("TABLEITEMS", rate[1], chance, PROMISE);
    }
}

static bool matches(const table_set *set, table_goal goal, odds_moments want, int tries,
                    odds_tails want_tails) {
    odds_model model;
    odds_moments got;
    odds_tails tails;
    check_restart_job();
    if (!CHECK_OK(table_prepare(check_job, set, goal, &model)) ||
        !CHECK(model.may_never_finish == !isfinite(want.mean))) {
        return false;
    }
    return model.may_never_finish ||
           (CHECK_OK(odds_mean_and_sd(&model, check_job, &got)) &&
            CHECK_ACCURATE("TABLEMODEL EXP", got.mean, want.mean, PROMISE) &&
            CHECK_ERROR("TABLEMODEL SD", check_sd_error(got, want), 2e-10) &&
            CHECK_OK(odds_tails_at(&model, check_job, tries, &tails)) &&
            CHECK_ACCURATE("TABLEMODEL PROB", tails.done, want_tails.done, PROMISE) &&
            CHECK_ACCURATE("TABLEMODEL MISS", tails.pending, want_tails.pending, PROMISE) &&
            CHECK((model.worst <= tries) == (want_tails.pending == 0)));
}

/* By the quickest method, and by the general one. */
static void check_goal(const table_set *set, table_goal goal, int round) {
    odds_moments want;
    odds_tails tails;
    int tries = check_between(1, 6);
    table_oracle_goal(set, goal, &want, tries, &tails);
    bool is_right = matches(set, goal, want, tries, tails);
    goal.by_hauls = true;
    if (!is_right || !matches(set, goal, want, tries, tails)) {
        printf("round %d, %s method\n", round, is_right ? "general" : "quickest");
    }
}

static table_goal draw_goal(double *missing, size_t items, size_t alike, int most) {
    int wanted = 0;
    for (size_t item = 0; item < items; item++) {
        missing[item] = item < alike ? 1 : check_between(item == 0, most);
        wanted += missing[item] > 0;
    }
    int to_finish = check_between(0, 1) ? wanted : check_between(1, wanted);
    return (table_goal){.missing = missing, .to_finish = (size_t)to_finish};
}

static void quantities_match_every_outcome(void) {
    for (int round = 0; round < check_rounds(250); round++) {
        table_sample sample;
        double missing[SAMPLE_ITEMS];
        size_t items = (size_t)check_between(1, 3);
        table_draw_sample(&sample, items, 0);
        check_goal(&sample.set, draw_goal(missing, items, 0, items == 1 ? 60 : 3), round);
    }
}

static void alike_items_match_every_outcome(void) {
    for (int round = 0; round < check_rounds(120); round++) {
        table_sample sample;
        double missing[SAMPLE_ITEMS];
        size_t alike = (size_t)check_between(2, 4), items = alike + (size_t)check_between(1, 2);
        table_draw_sample(&sample, items, alike);
        check_goal(&sample.set, draw_goal(missing, items, alike, 2), round);
    }
}

static bool gives_every_item(const table_set *set) {
    double yield[SAMPLE_ITEMS] = {0};
    bool gives = table_yields(check_job, set, yield) == ODDS_OK;
    for (size_t item = 0; item < set->items; item++) {
        gives = gives && yield[item] > 0;
    }
    return gives;
}

/* These are enough for inclusion-exclusion. */
static void many_single_copies_match_every_outcome(void) {
    static const double ONE_EACH[SAMPLE_ITEMS] = {1, 1, 1, 1, 1, 1, 1, 1};
    for (int round = 0; round < check_rounds(10); round++) {
        table_sample sample;
        size_t alike = round % 2 ? 3 : 0, items = round % 2 ? 8 : 7;
        do {
            check_restart_job();
            table_draw_sample(&sample, items, alike);
        } while (!gives_every_item(&sample.set));
        size_t to_finish = round % 3 ? items : (size_t)check_between(2, (int)items);
        check_goal(&sample.set, (table_goal){.missing = ONE_EACH, .to_finish = to_finish}, round);
    }
}

static odds_status have_no_room(void *source, odds_job *job, odds_model *model) {
    (void)source, (void)job, (void)model;
    return ODDS_NO_MEMORY;
}

static void the_walk_matches_every_outcome(void) {
    static const double ONE_EACH[SAMPLE_ITEMS] = {1, 1, 1, 1, 1};
    for (int round = 0; round < check_rounds(60); round++) {
        table_sample sample;
        do {
            check_restart_job();
            table_draw_sample(&sample, 5, (size_t)round % 4);
        } while (!gives_every_item(&sample.set));
        table_goal goal = {.missing = ONE_EACH, .to_finish = (size_t)check_between(2, 5)};
        table_set set;
        table_kinds kinds;
        odds_model model;
        odds_moments moments;
        odds_tails got, want;
        double mean = 0;
        int tries = check_between(1, 9);
        table_oracle_goal(&sample.set, goal, &moments, tries, &want);
        if (CHECK_OK(table_prune(check_job, &sample.set, ONE_EACH, &set)) &&
            CHECK_OK(table_find_kinds(check_job, &set, goal, &kinds)) &&
            CHECK_OK(table_prepare_walk(check_job, &set, &kinds,
                                        (odds_standby){.prepare = have_no_room}, &model)) &&
            CHECK_OK(odds_tails_at(&model, check_job, tries, &got))) {
            CHECK_CLOSE(got.done, want.done, PROMISE);
            CHECK_CLOSE(got.pending, want.pending, PROMISE);
            if (moments.mean < 10 && CHECK_OK(odds_mean(&model, check_job, &mean))) {
                CHECK_CLOSE(mean, moments.mean, PROMISE);
            }
        }
    }
}

static void sim_agrees(void) {
    for (int played = 0; played < check_rounds(30);) {
        table_sample sample;
        odds_model model;
        odds_moments moments;
        double missing[SAMPLE_ITEMS];
        size_t alike = (size_t)check_between(0, 2);
        check_restart_job();
        table_draw_sample(&sample, 3, alike);
        CHECK_OK(table_prepare(check_job, &sample.set, draw_goal(missing, 3, alike, 5), &model));
        if (odds_mean_and_sd(&model, check_job, &moments) == ODDS_OK && moments.mean < 40 &&
            moments.sd > 0.3) {
            CHECK(check_sim_agrees(&model, 3000, moments.mean));
            played++;
        }
    }
}

TEST_MAIN(TEST(rates_and_yields_match_every_outcome), TEST(quantities_match_every_outcome),
          TEST(alike_items_match_every_outcome), TEST(many_single_copies_match_every_outcome),
          TEST(the_walk_matches_every_outcome), TEST(sim_agrees))
