#include "core/dist/binomial_oracle.h"

#include <math.h>
#include <mpfr.h>

typedef struct {
    mpfr_t hits, misses, chance, miss, term, scratch;
} exact_term;

/* Multiplies the term, held as its logarithm, by chance^count / count!. */
static void add_log_factor(exact_term *t, mpfr_t count, mpfr_t chance) {
    mpfr_log(t->scratch, chance, MPFR_RNDN);
    mpfr_fma(t->term, t->scratch, count, t->term, MPFR_RNDN);
    mpfr_add_ui(t->scratch, count, 1, MPFR_RNDN);
    mpfr_lngamma(t->scratch, t->scratch, MPFR_RNDN);
    mpfr_sub(t->term, t->term, t->scratch, MPFR_RNDN);
}

static void start_term(exact_term *t, double hits, double rolls, double chance, double miss) {
    mpfr_inits2(100 + ilogb(rolls), t->hits, t->misses, t->chance, t->miss, t->term, t->scratch,
                NULL);
    mpfr_ptr smaller = chance <= miss ? t->chance : t->miss;
    mpfr_set_d(smaller, fmin(chance, miss), MPFR_RNDN);
    mpfr_ui_sub(chance <= miss ? t->miss : t->chance, 1, smaller, MPFR_RNDN);
    mpfr_set_d(t->hits, hits, MPFR_RNDN);
    mpfr_d_sub(t->misses, rolls, t->hits, MPFR_RNDN);
    mpfr_set_d(t->term, rolls, MPFR_RNDN);
    mpfr_add_ui(t->term, t->term, 1, MPFR_RNDN);
    mpfr_lngamma(t->term, t->term, MPFR_RNDN);
    add_log_factor(t, t->hits, t->chance);
    add_log_factor(t, t->misses, t->miss);
    mpfr_exp(t->term, t->term, MPFR_RNDN);
}

static void end_term(exact_term *t) {
    mpfr_clears(t->hits, t->misses, t->chance, t->miss, t->term, t->scratch, NULL);
}

double binomial_oracle_exactly(double hits, double rolls, double chance, double miss) {
    exact_term t;
    start_term(&t, hits, rolls, chance, miss);
    double exactly = mpfr_get_d(t.term, MPFR_RNDN);
    end_term(&t);
    return exactly;
}

odds_tails binomial_oracle_tails(double need, double rolls, double chance, double miss) {
    bool upward =
        chance <= miss ? need > (rolls + 1) * chance : rolls - need + 1 < (rolls + 1) * miss;
    exact_term t;
    start_term(&t, upward ? need : need - 1, rolls, chance, miss);
    if (!upward) {
        mpfr_swap(t.hits, t.misses);
        mpfr_swap(t.chance, t.miss);
    }
    mpfr_ptr sum = t.scratch, odds = t.chance;
    mpfr_div(odds, t.chance, t.miss, MPFR_RNDN);
    mpfr_set(sum, t.term, MPFR_RNDN);
    while (!mpfr_zero_p(t.term) && mpfr_get_exp(t.term) > mpfr_get_exp(sum) - 80) {
        mpfr_add_ui(t.hits, t.hits, 1, MPFR_RNDN);
        mpfr_mul(t.term, t.term, t.misses, MPFR_RNDN);
        mpfr_mul(t.term, t.term, odds, MPFR_RNDN);
        mpfr_div(t.term, t.term, t.hits, MPFR_RNDN);
        mpfr_sub_ui(t.misses, t.misses, 1, MPFR_RNDN);
        mpfr_add(sum, sum, t.term, MPFR_RNDN);
    }
    double summed = mpfr_get_d(sum, MPFR_RNDN);
    mpfr_ui_sub(sum, 1, sum, MPFR_RNDN);
    double rest = mpfr_get_d(sum, MPFR_RNDN);
    end_term(&t);
    return upward ? (odds_tails){summed, rest} : (odds_tails){rest, summed};
}
