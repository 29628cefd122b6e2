/* Binomial chances in MPFR, term by term. The smaller of `chance` and `miss` is taken as exact. */
#ifndef LOOTODDS_TESTS_CORE_DIST_BINOMIAL_ORACLE_H
#define LOOTODDS_TESTS_CORE_DIST_BINOMIAL_ORACLE_H

#include "core/model/model.h"

double binomial_oracle_exactly(double hits, double rolls, double chance, double miss);

/* For a `need` from 1 to `rolls`. Takes about 10 sqrt(variance) steps. */
odds_tails binomial_oracle_tails(double need, double rolls, double chance, double miss);

#endif
