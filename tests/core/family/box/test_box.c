/* BOX against the chance of every stock that can be left, with no rows taken together. */
#include "core/family/box/box.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_ROWS = 6,
    MOST_STOCK = 3,
    MOST_DRAWS = MOST_ROWS * MOST_STOCK,
    CODES = 1 << 2 * MOST_ROWS
};

static box_row rows[MOST_ROWS];
static double costs[4];

typedef struct {
    long double done_on[MOST_DRAWS + 1]; /* by draws */
    long double finished_by[MOST_DRAWS + 1];
    long double stuck;
} oracle;

/* A code holds the pieces taken from each row, in two bits each. */
static int taken(size_t code, size_t row) {
    return (int)(code >> 2 * row & 3);
}

static void leave(const box_rules *rules, size_t code, long double *reach, oracle *out,
                  bool stops) {
    int draws = 0;
    size_t finished = 0;
    for (size_t i = 0; i < rules->rows; i++) {
        draws += taken(code, i);
        finished += rows[i].need > 0 && taken(code, i) >= rows[i].need;
    }
    if (stops && finished >= rules->rows_to_finish) {
        out->done_on[draws] += reach[code];
        return;
    }
    long double weight[MOST_ROWS], all = 0;
    for (size_t i = 0; i < rules->rows; i++) {
        all += weight[i] =
            rows[i].earliest <= draws + 1 ? rows[i].weight * (rows[i].stock - taken(code, i)) : 0;
    }
    for (int later = draws; later <= (all > 0 ? draws : MOST_DRAWS); later++) {
        out->finished_by[later] += reach[code] * finished;
    }
    out->stuck += all > 0 ? 0 : reach[code];
    for (size_t i = 0; i < rules->rows; i++) {
        if (weight[i] > 0) {
            reach[code + ((size_t)1 << 2 * i)] += reach[code] * weight[i] / all;
        }
    }
}

static oracle solve(const box_rules *rules, bool stops) {
    static long double reach[CODES];
    oracle out = {.stuck = 0};
    memset(reach, 0, sizeof reach);
    reach[0] = 1;
    for (size_t code = 0; code < CODES; code++) {
        if (reach[code] > 0) {
            leave(rules, code, reach, &out, stops);
        }
    }
    return out;
}

static bool one_in(int count) {
    return check_between(1, count) == 1;
}

static box_rules random_rules(void) {
    box_rules rules = {rows, (size_t)check_between(1, MOST_ROWS), 0, costs,
                       .costs = (size_t)check_between(1, 4)};
    bool is_even = one_in(3), has_late_rows = one_in(3);
    for (size_t i = 0; i < rules.rows; i++) {
        double weight = is_even ? 2 : one_in(4) ? check_corner_chance() : check_between(1, 3);
        int stock = check_between(!one_in(10), MOST_STOCK);
        rows[i] = (box_row){one_in(20) ? 0 : weight, stock,
                            check_between(i == 0, one_in(10) || stock == 0 ? 4 : stock),
                            has_late_rows ? check_between(0, 4) : 1};
        rows[i] = i > 0 && one_in(4) ? rows[i - 1] : rows[i];
        rules.rows_to_finish += rows[i].need > 0;
    }
    rules.rows_to_finish =
        one_in(2) ? rules.rows_to_finish : (size_t)check_between(1, (int)rules.rows_to_finish);
    for (size_t i = 0; i < rules.costs; i++) {
        costs[i] = check_between(0, 9);
    }
    return rules;
}

static double paid_for(const box_rules *rules, int draws) {
    double paid = 0;
    for (size_t i = 0; i < (size_t)draws; i++) {
        paid += costs[i < rules->costs ? i : rules->costs - 1];
    }
    return paid;
}

static odds_model model_of(const box_rules *rules) {
    odds_model model;
    check_restart_job();
    CHECK_OK(box_model(rules, check_job, &model, &(bool){false}));
    return model;
}

static bool tails_match(const box_rules *rules, odds_model *model, const oracle *want,
                        double budget) {
    long double done = 0, pending = want->stuck;
    for (int draws = 0; draws <= MOST_DRAWS; draws++) {
        *(paid_for(rules, draws) <= budget ? &done : &pending) += want->done_on[draws];
    }
    odds_tails got;
    return CHECK_OK(odds_tails_at(model, check_job, budget, &got)) &&
           CHECK_ACCURATE("BOXMODEL", got.done, (double)done, 1e-12) &&
           CHECK_CLOSE(got.pending, (double)pending, 1e-12);
}

static bool moments_match(const box_rules *rules, odds_model *model, const oracle *want) {
    long double mean = 0, variance = 0;
    double worst = 0;
    for (int draws = 0; draws <= MOST_DRAWS; draws++) {
        mean += want->done_on[draws] * paid_for(rules, draws);
        worst = want->done_on[draws] > 0 ? paid_for(rules, draws) : worst;
    }
    for (int draws = 0; draws <= MOST_DRAWS; draws++) {
        variance += want->done_on[draws] * powl(paid_for(rules, draws) - mean, 2);
    }
    odds_moments got;
    return CHECK_OK(odds_mean_and_sd(model, check_job, &got)) &&
           CHECK_ACCURATE("BOXMODEL", got.mean, (double)mean, 1e-12) &&
           CHECK(check_sd_error(got, (odds_moments){(double)mean, (double)sqrtl(variance)}) <
                 2e-10) &&
           CHECK(model->worst == worst);
}

static void every_answer_matches_the_stock_left(void) {
    for (int round = 0; round < check_rounds(1000); round++) {
        box_rules rules = random_rules();
        odds_model model = model_of(&rules);
        oracle want = solve(&rules, true);
        if (!CHECK(model.may_never_finish == (want.stuck > 0)) ||
            !tails_match(&rules, &model, &want, check_between(0, 50)) ||
            !(want.stuck > 0 || moments_match(&rules, &model, &want))) {
            printf("round %d\n", round);
            return;
        }
    }
}

static void the_rows_finished_match_the_stock_left(void) {
    for (int round = 0; round < check_rounds(500); round++) {
        box_rules rules = random_rules();
        double budget = check_between(0, 50), got;
        int draws = 0;
        while (draws < MOST_DRAWS && paid_for(&rules, draws + 1) <= budget) {
            draws++;
        }
        check_restart_job();
        if (!CHECK_OK(box_mean_finished(&rules, check_job, budget, &got)) ||
            !CHECK_CLOSE(got, (double)solve(&rules, false).finished_by[draws], 1e-12)) {
            printf("round %d\n", round);
            return;
        }
    }
}

static void playing_agrees_with_the_mean(void) {
    for (int round = 0; round < check_rounds(100); round++) {
        box_rules rules = random_rules();
        for (size_t i = 0; i < rules.rows; i++) {
            rows[i].weight = ceil(rows[i].weight); /* no run would see a rare outcome */
        }
        odds_model model = model_of(&rules);
        double mean;
        if (!model.may_never_finish && !(CHECK_OK(odds_mean(&model, check_job, &mean)) &&
                                         CHECK(check_sim_agrees(&model, 3000, mean)))) {
            printf("round %d\n", round);
        }
    }
}

TEST_MAIN(TEST(every_answer_matches_the_stock_left), TEST(the_rows_finished_match_the_stock_left),
          TEST(playing_agrees_with_the_mean))
