/* `share`, `sure_at`, `sure_after` and the mean copies, against a recursion over the pulls in which
 * sparks, batches and guarantees are read off the pull's number, and against SIM. */
#include "core/family/pity/pity_samples.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>

enum { AGES = 5, STATES = 3, COPIES = 3, SHORT = 60, LONG = 1500 };

/* By the copies from hits, the state and the age. The last layer holds all who have enough. */
typedef struct {
    double at[COPIES + 1][STATES][AGES];
    double copies; /* the mean from hits */
} players;

static void pull_from(const pity_rules *rules, const players *now, size_t won, size_t s, size_t age,
                      double pull, players *next) {
    bool is_sure_hit = won == 0 && pull == rules->sure_at;
    bool is_sure = is_sure_hit || (won == 0 && rules->sure_after > 0 && pull > rules->sure_after);
    double all = now->at[won][s][age], hit = is_sure_hit ? all : all * rules->rate[age];
    double win = is_sure ? 1 : rules->state[s].chance, share = is_sure ? 1 : rules->share;
    next->at[won][s][age + (age + 1 < rules->pulls)] += is_sure_hit ? 0 : all * rules->miss[age];
    next->at[won][rules->state[s].after_loss][0] += hit * (1 - win);
    next->at[won][rules->state[s].after_win][0] += hit * win * (1 - share);
    next->at[won + (won < COPIES)][rules->state[s].after_win][0] += hit * win * share;
    next->copies += hit * win * share;
}

typedef struct {
    odds_tails tails;
    double copies;
} moment;

static moment moment_of(const pity_rules *rules, const players *now, double pulls) {
    double sparks = rules->spark > 0 ? floor((pulls + rules->spent) / rules->spark) : 0;
    moment seen = {{0, 0}, now->copies + sparks};
    for (size_t won = 0; won <= COPIES; won++) {
        for (size_t i = 0; i < (size_t)STATES * AGES; i++) {
            *((double)won + sparks >= rules->copies ? &seen.tails.done : &seen.tails.pending) +=
                now->at[won][i / AGES][i % AGES];
        }
    }
    return seen;
}

static void follow(const pity_rules *rules, size_t pulls, moment *after) {
    players now = {0};
    now.at[0][rules->losses][(size_t)fmin(rules->pity, (double)rules->pulls - 1)] = 1;
    for (size_t n = 0; n <= pulls; n++) {
        after[n] = n > 0 && fmod((double)n, rules->batch) > 0 ? after[n - 1]
                                                              : moment_of(rules, &now, (double)n);
        players next = {.copies = now.copies};
        for (size_t won = 0; won <= COPIES; won++) {
            for (size_t s = 0; s < rules->states; s++) {
                for (size_t age = 0; age < rules->pulls; age++) {
                    pull_from(rules, &now, won, s, age, (double)n + 1, &next);
                }
            }
        }
        now = next;
    }
}

static void for_banners(int rounds, bool (*holds)(const pity_rules *)) {
    for (int round = 0; round < check_rounds(rounds); round++) {
        pity_sample sample;
        pity_rules *rules = &sample.rules;
        pity_sample_draw(&sample, (pity_bounds){AGES, STATES, COPIES, 40, 7});
        rules->share = check_between(0, 1) ? check_log_uniform(0.2, 1) : 1;
        rules->sure_at = check_between(0, 1) * check_between(1, 30);
        rules->sure_after = check_between(0, 1) * check_between(1, 30);
        check_restart_job();
        if (!holds(rules)) {
            printf("share %.17g, sure at %g, after %g: ", rules->share, rules->sure_at,
                   rules->sure_after);
            pity_sample_print(&sample);
            return;
        }
    }
}

static bool curve_matches(const pity_rules *rules) {
    moment want[SHORT + 1];
    follow(rules, SHORT, want);
    odds_model model;
    bool held = CHECK_OK(pity_prepare(rules, check_job, &model));
    for (int n = 0; held && n <= SHORT; n++) {
        odds_tails got;
        held = CHECK_OK(odds_tails_at(&model, check_job, n, &got)) &&
               CHECK_ACCURATE("PITYMODEL", got.done, want[n].tails.done, 1e-12) &&
               CHECK_ACCURATE("PITYMODEL", got.pending, want[n].tails.pending, 1e-12);
    }
    int n = check_between(0, SHORT);
    double copies = 0;
    return held && CHECK_OK(pity_mean_copies(rules, check_job, n, &copies)) &&
           CHECK_ACCURATE("ODDSCOUNT", copies, want[n].copies, 1e-12);
}

static void tails_and_mean_copies_match_the_recursion(void) {
    for_banners(200, curve_matches);
}

static int finished_banners;

/* E T is the sum of P(T > n), and E T^2 that of (2 n + 1) P(T > n). */
static bool moments_match(const pity_rules *rules) {
    static moment want[LONG + 1];
    follow(rules, LONG, want);
    odds_model model;
    if (!CHECK_OK(pity_prepare(rules, check_job, &model))) {
        return false;
    }
    if (want[LONG].tails.pending > 1e-40 || model.may_never_finish) {
        return true;
    }
    double mean = 0, square = 0;
    for (int n = LONG; n >= 0; n--) {
        mean += want[n].tails.pending;
        square += (2 * n + 1) * want[n].tails.pending;
    }
    finished_banners++;
    odds_moments got;
    return CHECK_OK(odds_mean_and_sd(&model, check_job, &got)) &&
           CHECK_ACCURATE("PITYMODEL", got.mean, mean, 1e-12) &&
           CHECK_CLOSE(got.sd * got.sd + got.mean * got.mean, square, 1e-12) &&
           CHECK(check_sim_agrees(&model, 2000, mean)) &&
           CHECK(model.worst > LONG || want[(size_t)model.worst].tails.pending == 0);
}

static void moments_and_sim_match_the_recursion(void) {
    enum { ROUNDS = 100 };
    finished_banners = 0;
    for_banners(ROUNDS, moments_match);
    CHECK(finished_banners > ROUNDS / 3);
}

/* A sure copy leads from a state that never wins to one that may, and then to one that never does.
 */
static void a_play_that_cannot_finish_is_infinite(void) {
    static const double RATE = 0.5;
    static const pity_state STATE[] = {{0, 1, 0}, {0.25, 1, 0}};
    pity_rules rules = {&RATE, &RATE, 1, STATE, 2, .copies = 2, .batch = 1, .sure_after = 3};
    odds_model model;
    int finished = 0;
    CHECK_OK(pity_prepare(&rules, check_job, &model));
    CHECK_CLOSE(model.ever, 0.25, 1e-15);
    for (int run = 0; run < 4000; run++) {
        double pulls = 0;
        CHECK_OK(model.methods->play(&model, check_job, check_random, &pulls));
        finished += isfinite(pulls) != 0;
    }
    CHECK(finished > 860 && finished < 1140);
}

TEST_MAIN(TEST(tails_and_mean_copies_match_the_recursion),
          TEST(moments_and_sim_match_the_recursion), TEST(a_play_that_cannot_finish_is_infinite))
