#include "core/family/pity/pity_samples.h"

#include "support/check.h"

#include <math.h>
#include <stdio.h>

static bool one_in(int count) {
    return check_between(1, count) == 1;
}

static double any_chance(void) {
    return one_in(8) ? 0 : one_in(8) ? 1 : check_corner_chance();
}

static size_t below(size_t count) {
    return (size_t)check_between(0, (int)count - 1);
}

static double whole_up_to(double most) {
    return floor(check_log_uniform(1, most + 1));
}

/* A flat start, then entries of their own, and often a hard pity. */
static void draw_curve(pity_sample *sample) {
    size_t pulls = sample->rules.pulls, flat = below(pulls + 1);
    double scale = one_in(3) ? check_log_uniform(1e-4, 1) : 1;
    for (size_t k = 0; k < pulls; k++) {
        double own = pulls > 8 && !one_in(4) ? check_log_uniform(1e-3, 0.5) : any_chance();
        sample->rate[k] = k > 0 && k < flat ? sample->rate[0] : own * scale;
        if (k > 0 && k + 1 == pulls && one_in(3)) {
            sample->rate[k] = 1;
        }
        sample->miss[k] = 1 - sample->rate[k];
    }
}

static void draw_states(pity_sample *sample) {
    size_t states = sample->rules.states;
    bool is_table = one_in(2);
    for (size_t s = 0; s < states; s++) {
        pity_state *state = &sample->state[s];
        state->chance = s + 1 == states && one_in(3) ? 1 : any_chance();
        state->after_win = is_table ? below(states) : 0;
        state->after_loss = is_table ? below(states) : s + (s + 1 < states);
    }
}

void pity_sample_draw(pity_sample *sample, pity_bounds most) {
    pity_rules *rules = &sample->rules;
    *rules = (pity_rules){.rate = sample->rate, .miss = sample->miss, .state = sample->state};
    rules->pulls = (size_t)check_between(1, most.pulls);
    rules->states = (size_t)check_between(1, most.states);
    draw_curve(sample);
    draw_states(sample);
    double ages = fmin(pity_sure_pull(rules->miss, rules->pulls), (double)rules->pulls + 2);
    rules->copies = check_between(1, most.copies);
    rules->losses = below(rules->states);
    rules->pity = one_in(2) ? (double)below((size_t)ages) : 0;
    rules->spark = most.spark > 0 && one_in(2) ? whole_up_to(most.spark) : 0;
    rules->spent = one_in(2) ? floor(odds_random_unit(check_random) * rules->spark) : 0;
    rules->batch = one_in(2) ? whole_up_to(most.batch) : 1;
}

void pity_sample_print(const pity_sample *sample) {
    const pity_rules *rules = &sample->rules;
    for (size_t k = 0; k < rules->pulls; k++) {
        printf("%c%.17g", k ? ',' : '{', rules->rate[k]);
    }
    printf("},,");
    for (size_t s = 0; s < rules->states; s++) {
        const pity_state *state = &rules->state[s];
        printf("%c%.17g", s ? ';' : '{', state->chance);
        if (rules->states > 1) {
            printf(",%zu,%zu", state->after_win, state->after_loss);
        }
    }
    printf("},%.0f,%.0f,%zu,%.0f,%.0f,%.0f\n", rules->copies, rules->pity, rules->losses,
           rules->spark, rules->spent, rules->batch);
}
