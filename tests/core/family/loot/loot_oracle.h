/* LOOT as a plain chain in MPFR, whose state is the copies that every row still lacks. */
#ifndef LOOTODDS_TESTS_CORE_FAMILY_LOOT_LOOT_ORACLE_H
#define LOOTODDS_TESTS_CORE_FAMILY_LOOT_LOOT_ORACLE_H

#include "core/family/loot/loot.h"

/* The product over the rows of one more than the copies missing. */
enum { LOOT_ORACLE_STATES = 48 };

typedef struct loot_oracle loot_oracle;

loot_oracle *loot_oracle_new(const loot_set *set);
void loot_oracle_free(loot_oracle *oracle);

/* For a set that is surely finished. */
odds_moments loot_oracle_moments(loot_oracle *oracle);

/* For up to 2^53 tries. */
odds_tails loot_oracle_tails(loot_oracle *oracle, double tries);

#endif
