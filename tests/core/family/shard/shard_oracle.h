/* Two plain ways to SHARD's answers. Each needs a player who is not done, and surely will be. */
#ifndef LOOTODDS_TESTS_CORE_FAMILY_SHARD_SHARD_ORACLE_H
#define LOOTODDS_TESTS_CORE_FAMILY_SHARD_SHARD_ORACLE_H

#include "core/family/shard/shard.h"

/* The chain on the rows found and the tokens held, in long double. Neighbouring rows that are alike
 * are counted together, so a large table of a few kinds still fits. */
typedef struct {
    odds_moments moments;
    double least, worst;
} shard_chain_facts;

shard_chain_facts shard_chain_solve(const shard_rules *rules);
odds_tails shard_chain_tails(const shard_rules *rules, int tries);

/* The multinomial sum over every way to fall short, in MPFR: for few rows and tokens, at any number
 * of tries. */
odds_tails shard_sum_tails(const shard_rules *rules, double tries);

#endif
