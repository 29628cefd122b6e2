#include "core/dist/hyper_oracle.h"

/* Logs of factorials reach 2^58, and lose that many bits when they cancel. */
enum { SUM_BITS = 127, LOG_BITS = 192, NEGLIGIBLE_BITS = 90 };

static void add_log_factorial(mpfr_t sum, double n, long times) {
    MPFR_DECL_INIT(term, LOG_BITS);
    mpfr_set_d(term, n, MPFR_RNDN);
    mpfr_add_ui(term, term, 1, MPFR_RNDN);
    mpfr_lngamma(term, term, MPFR_RNDN);
    mpfr_mul_si(term, term, times, MPFR_RNDN);
    mpfr_add(sum, sum, term, MPFR_RNDN);
}

void hyper_oracle_point(mpfr_t out, hyper_table t) {
    const double margins[] = {t.a + t.b, t.c + t.d, t.a + t.c, t.b + t.d};
    const double cells[] = {t.a, t.b, t.c, t.d};
    MPFR_DECL_INIT(sum, LOG_BITS);
    mpfr_set_zero(sum, 1);
    add_log_factorial(sum, margins[0] + margins[1], -1);
    for (int i = 0; i < 4; i++) {
        add_log_factorial(sum, margins[i], 1);
        add_log_factorial(sum, cells[i], -1);
    }
    mpfr_exp(out, sum, MPFR_RNDN);
}

/* The chance of more than `a` wanted cards, given that of exactly `a`. */
static void sum_beyond(mpfr_t sum, const mpfr_t point, hyper_table t) {
    MPFR_DECL_INIT(term, SUM_BITS);
    mpfr_set(term, point, MPFR_RNDN);
    mpfr_set_zero(sum, 1);
    while (t.b > 0 && t.c > 0 && !mpfr_zero_p(term)) {
        mpfr_mul_ui(term, term, (unsigned long)t.b--, MPFR_RNDN);
        mpfr_mul_ui(term, term, (unsigned long)t.c--, MPFR_RNDN);
        mpfr_div_ui(term, term, (unsigned long)++t.a, MPFR_RNDN);
        mpfr_div_ui(term, term, (unsigned long)++t.d, MPFR_RNDN);
        mpfr_add(sum, sum, term, MPFR_RNDN);
        if (mpfr_get_exp(term) < mpfr_get_exp(sum) - NEGLIGIBLE_BITS) {
            break;
        }
    }
}

odds_dd oracle_to_dd(const mpfr_t x) {
    MPFR_DECL_INIT(rest, 53);
    double hi = mpfr_get_d(x, MPFR_RNDN);
    mpfr_sub_d(rest, x, hi, MPFR_RNDN);
    return (odds_dd){hi, mpfr_get_d(rest, MPFR_RNDN)};
}

static odds_dd lifted(mpfr_t x) {
    mpfr_mul_d(x, x, ORACLE_LIFT, MPFR_RNDN);
    return oracle_to_dd(x);
}

hyper_truth hyper_oracle(hyper_table t) {
    MPFR_DECL_INIT(point, SUM_BITS);
    MPFR_DECL_INIT(outward, SUM_BITS);
    MPFR_DECL_INIT(inward, SUM_BITS);
    bool above_mean = t.a * t.d > t.b * t.c;
    hyper_oracle_point(point, t);
    sum_beyond(outward, point, above_mean ? t : hyper_mirror(t));
    mpfr_ui_sub(inward, 1, outward, MPFR_RNDN);
    mpfr_add(outward, outward, point, MPFR_RNDN);
    return (hyper_truth){.exactly = lifted(point),
                         .at_least = lifted(above_mean ? outward : inward),
                         .at_most = lifted(above_mean ? inward : outward)};
}

double oracle_ulps(double got, odds_dd lifted_truth) {
    double ulp = ldexp(1, ilogb(fmax(lifted_truth.hi, 1e-300 * ORACLE_LIFT)) - 52);
    return fabs((got * ORACLE_LIFT - lifted_truth.hi) - lifted_truth.lo) / ulp;
}

hyper_table hyper_table_near(double deck, double wanted, double drawn, double sds) {
    double mean = drawn * wanted / deck;
    double sd = sqrt(mean * (1 - wanted / deck) * (1 - drawn / deck));
    double a = fmax(round(mean + sds * sd), fmax(0, drawn - (deck - wanted)));
    a = fmin(a, fmin(wanted, drawn));
    return (hyper_table){a, drawn - a, wanted - a, (deck - wanted) - (drawn - a)};
}
