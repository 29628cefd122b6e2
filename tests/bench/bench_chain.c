/* CHAIN and UPGRADE through the dispatcher: a curve beside its last point, and growth. */
#include "bench/harness.h"
#include "bench/timed_formula.h"
#include "core/chain/chain_games.h"
#include "support/star_force.h"

#include <stdio.h>
#include <stdlib.h>

enum { LEVELS = 25, CURVE_POINTS = 1000, MILLION = 1000000 };

/* Every ladder has drops, destruction and a mercy of 2. */
typedef struct {
    int levels;
    double (*success)(int level, int levels), (*cost)(int level, int levels);
} ladder;

static double falling_gently(int level, int levels) {
    return 0.65 - 0.3 * level / levels;
}

static double falling_steeply(int level, int levels) {
    return 0.65 - 0.6 * level / levels;
}

static double rising_cost(int level, int levels) {
    (void)levels;
    return 1 + level * level;
}

static double unit_cost(int level, int levels) {
    (void)level;
    (void)levels;
    return 1;
}

/* With means far past a million steps. The first is walked, and the second squared. */
static const ladder GOLD = {LEVELS, falling_steeply, rising_cost};
static const ladder ATTEMPTS = {LEVELS, falling_steeply, unit_cost};

static double up_to_a_million(int point, int points) {
    return (point + 1.0) * MILLION / points;
}

/* `opening` is the call up to its first list. */
static bench_timing time_ladder(const char *opening, ladder rules) {
    char *success = bench_list(rules.levels, rules.success);
    char *costs = bench_list(rules.levels, rules.cost);
    bench_timing timing =
        bench_formula("%s%s,,0.3,%.17g,%s,,,,,0,2)", opening, success, 1.0 / rules.levels, costs);
    free(success);
    free(costs);
    return timing;
}

static void time_curve(const char *work, ladder rules) {
    static char opening[32 * CURVE_POINTS];
    char *budgets = bench_list(CURVE_POINTS, up_to_a_million);
    snprintf(opening, sizeof opening, "UPGRADEPROB(%s,", budgets);
    free(budgets);
    bench_costs(work, "its last point", time_ladder(opening, rules).seconds,
                time_ladder("UPGRADEPROB(1E6,", rules).seconds, 2);
}

static void time_percentile(void) {
    bench_costs("UPGRADEINV(90%), 25 levels, counting attempts", "UPGRADEEXP",
                time_ladder("UPGRADEINV(90%,", ATTEMPTS).seconds,
                time_ladder("UPGRADEEXP(", ATTEMPTS).seconds, 0);
}

static void grow_levels(const char *work, const char *opening) {
    for (int levels = LEVELS; levels <= 100 * LEVELS; levels *= 10) {
        bench_timing timing = time_ladder(opening, (ladder){levels, falling_gently, rising_cost});
        bench_growth(work, "levels", levels, timing.seconds, timing.peak_bytes);
    }
}

static void grow_budget(void) {
    for (int budget = MILLION / 100; budget <= MILLION; budget *= 10) {
        char opening[32];
        snprintf(opening, sizeof opening, "UPGRADEPROB(%d,", budget);
        bench_timing timing = time_ladder(opening, GOLD);
        bench_growth("UPGRADEPROB, 25 levels, by steps of the budget", "steps", budget,
                     timing.seconds, timing.peak_bytes);
    }
}

/* Every state but the last leads to every other, with a weight from 1 to 9. */
static char *full_table(size_t states) {
    char *table = malloc(2 * states * states + 2), *end = table;
    if (!table) {
        exit(EXIT_FAILURE);
    }
    for (size_t from = 0; from < states; from++) {
        for (size_t to = 0; to < states; to++) {
            *end++ = *(to > 0 ? "," : from > 0 ? ";" : "{");
            *end++ = "0123456789"[from + 1 < states ? 1 + (from * from + 7 * to) % 9 : 0];
        }
    }
    end[0] = '}';
    end[1] = '\0';
    return table;
}

static void grow_states(const char *work, const char *function) {
    for (size_t states = 5; states <= 500; states *= 10) {
        char *table = full_table(states);
        bench_timing timing = bench_formula("%s(%s,\"sum\")", function, table);
        bench_growth(work, "states^3", (double)states, timing.seconds, timing.peak_bytes);
        free(table);
    }
}

static void time_star_force(void) {
    bench_quicker("The 90% point of star force to 22 stars, in units of a million",
                  "100,000 simulated runs",
                  bench_formula("ODDSINV(0.9," STAR_FORCE ",\"to\",22,\"unit\",1E6))").seconds,
                  bench_formula("ODDSSIM(100000,1," STAR_FORCE ",\"to\",22))").seconds, 10);
}

typedef struct {
    int64_t copies;
    char question;
    double states, peak_bytes;
} engine_call;

/* From the start and the step to the answer, for a banner with two rarities. */
static double ask_engine(void *input) {
    engine_call *call = input;
    odds_job job;
    odds_job_start(&job);
    chain_states states;
    odds_model model;
    odds_moments answer = {0};
    odds_status status = game_states(game_rarities, 3, call->copies, &job, &states);
    status = status == ODDS_OK ? chain_prepare(&states.chain, &job, &model) : status;
    if (status == ODDS_OK) {
        status = call->question == 'E'   ? odds_mean(&model, &job, &answer.mean)
                 : call->question == 'S' ? odds_mean_and_sd(&model, &job, &answer)
                                         : odds_quantile(&model, &job, 0.9, &answer.mean);
    }
    if (status != ODDS_OK) {
        exit(EXIT_FAILURE);
    }
    call->states = (double)states.found;
    call->peak_bytes = (double)job.bytes_peak;
    odds_job_end(&job);
    return answer.mean;
}

/* These copies make about 2,000, 20,000 and 200,000 states. */
static void grow_engine(const char *work, const char *order, char question) {
    static const int64_t COPIES[] = {7, 29, 233};
    for (size_t i = 0; i < sizeof COPIES / sizeof *COPIES; i++) {
        engine_call call = {COPIES[i], .question = question};
        double seconds = bench_seconds(ask_engine, &call);
        bench_growth(work, order, call.states, seconds, call.peak_bytes);
    }
}

int main(void) {
    time_star_force();
    grow_engine("The state engine's mean, by states", "states", 'E');
    grow_engine("The state engine's SD, by states", "states", 'S');
    grow_engine("The state engine's 90% point, by states", "states in play x tries", 'I');
    time_curve("1,000 UPGRADEPROBs up to a million steps, walked", GOLD);
    time_curve("1,000 UPGRADEPROBs up to a million attempts, by squaring", ATTEMPTS);
    time_percentile();
    grow_levels("UPGRADEEXP, with mercy, by levels", "UPGRADEEXP(");
    grow_levels("UPGRADESD, with mercy, by levels", "UPGRADESD(");
    grow_budget();
    grow_states("CHAINEXP, a full table, by states", "CHAINEXP");
    grow_states("CHAINSD, a full table, by states", "CHAINSD");
    return 0;
}
