/* Seeded banners, biased to corners. */
#ifndef LOOTODDS_TESTS_CORE_FAMILY_PITY_PITY_SAMPLES_H
#define LOOTODDS_TESTS_CORE_FAMILY_PITY_PITY_SAMPLES_H

#include "core/family/pity/pity.h"

enum { PITY_SAMPLE_PULLS = 48, PITY_SAMPLE_STATES = 6 };

/* `rules` points into the rest, so a sample must not be copied. */
typedef struct {
    pity_rules rules;
    double rate[PITY_SAMPLE_PULLS], miss[PITY_SAMPLE_PULLS];
    pity_state state[PITY_SAMPLE_STATES];
} pity_sample;

/* The most of each. */
typedef struct {
    int pulls, states, copies;
    double spark, batch;
} pity_bounds;

void pity_sample_draw(pity_sample *sample, pity_bounds most);

/* As the arguments of a formula. */
void pity_sample_print(const pity_sample *sample);

#endif
