#include "core/chain/chain_oracle.h"

#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <mpfr.h>

/* Enough for 1 - x to keep a tail of 1e-300 after an elimination has lost 200 digits. */
enum { BITS = 1920 };
#define NEAR MPFR_RNDN

static mpfr_ptr new_numbers(size_t count) {
    mpfr_ptr numbers = calloc(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        mpfr_init2(numbers + i, BITS);
        mpfr_set_zero(numbers + i, 1);
    }
    return numbers;
}

static void free_numbers(mpfr_ptr numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        mpfr_clear(numbers + i);
    }
    free(numbers);
}

void plain_add(plain_chain *chain, size_t from, size_t to, double weight, double cost) {
    if (weight > 0 && from != chain->goal && CHECK(chain->arrows < PLAIN_MAX_ARROWS)) {
        chain->arrow[chain->arrows++] = (plain_arrow){from, to, weight, cost};
    }
}

/* The least (`sign` 1) or most (-1) that a way to the goal of up to `passes` arrows can cost. */
static void find_extremes(const plain_chain *chain, double sign, size_t passes, double *paid) {
    for (size_t state = 0; state < PLAIN_MAX_STATES; state++) {
        paid[state] = state == chain->goal ? 0 : sign * INFINITY;
    }
    for (size_t pass = 0; pass < passes; pass++) {
        for (const plain_arrow *a = chain->arrow; a < chain->arrow + chain->arrows; a++) {
            paid[a->from] = sign * fmin(sign * paid[a->from], sign * (a->cost + paid[a->to]));
        }
    }
}

static void find_reached(const plain_chain *chain, bool *reached) {
    reached[chain->start] = true;
    for (size_t pass = 0; pass < chain->states; pass++) {
        for (const plain_arrow *a = chain->arrow; a < chain->arrow + chain->arrows; a++) {
            reached[a->to] |= reached[a->from];
        }
    }
}

static void find_structure(const plain_chain *chain, plain_summary *summary) {
    double least[PLAIN_MAX_STATES], most[PLAIN_MAX_STATES];
    bool reached[PLAIN_MAX_STATES] = {0}, unbounded = false;
    find_extremes(chain, 1, chain->states, least);
    find_extremes(chain, -1, chain->states, most);
    find_reached(chain, reached);
    for (size_t state = 0; state < chain->states; state++) {
        summary->may_never_finish |= reached[state] && isinf(least[state]);
    }
    for (const plain_arrow *a = chain->arrow; a < chain->arrow + chain->arrows; a++) {
        unbounded |= reached[a->from] && a->cost + most[a->to] > most[a->from];
    }
    summary->least = least[chain->start];
    summary->worst = unbounded || summary->may_never_finish ? INFINITY : most[chain->start];
}

/* Each arrow's chance. */
static mpfr_ptr find_chances(const plain_chain *chain) {
    mpfr_ptr chance = new_numbers(chain->arrows + 1), whole = new_numbers(chain->states);
    for (const plain_arrow *a = chain->arrow; a < chain->arrow + chain->arrows; a++) {
        mpfr_add_d(whole + a->from, whole + a->from, a->weight, NEAR);
    }
    for (size_t k = 0; k < chain->arrows; k++) {
        mpfr_d_div(chance + k, chain->arrow[k].weight, whole + chain->arrow[k].from, NEAR);
    }
    free_numbers(whole, chain->states);
    return chance;
}

/* The equations x = Px + b, with I - P factored. P has the arrows of states that can finish. */
typedef struct {
    size_t size;
    mpfr_ptr chance, factors, product;
} equations;

static void take_away(const equations *e, mpfr_ptr from, mpfr_srcptr a, mpfr_srcptr b) {
    if (!mpfr_zero_p(a) && !mpfr_zero_p(b)) {
        mpfr_mul(e->product, a, b, NEAR);
        mpfr_sub(from, from, e->product, NEAR);
    }
}

static equations new_equations(const plain_chain *chain, bool free_arrows_only) {
    size_t n = chain->states;
    equations e = {n, find_chances(chain), new_numbers(n * n), new_numbers(1)};
    double least[PLAIN_MAX_STATES];
    find_extremes(chain, 1, n, least);
    for (size_t i = 0; i < n; i++) {
        mpfr_set_ui(e.factors + i * n + i, 1, NEAR);
    }
    for (size_t k = 0; k < chain->arrows; k++) {
        const plain_arrow *a = &chain->arrow[k];
        if (isfinite(least[a->from]) && (a->cost == 0 || !free_arrows_only)) {
            mpfr_ptr entry = e.factors + a->from * n + a->to;
            mpfr_sub(entry, entry, e.chance + k, NEAR);
        }
    }
    for (size_t k = 0; k < n; k++) {
        for (size_t i = k + 1; i < n; i++) {
            mpfr_div(e.factors + i * n + k, e.factors + i * n + k, e.factors + k * n + k, NEAR);
            for (size_t j = k + 1; j < n; j++) {
                take_away(&e, e.factors + i * n + j, e.factors + i * n + k, e.factors + k * n + j);
            }
        }
    }
    return e;
}

static void free_equations(const plain_chain *chain, const equations *e) {
    free_numbers(e->chance, chain->arrows + 1);
    free_numbers(e->factors, e->size * e->size);
    free_numbers(e->product, 1);
}

/* Turns b into x. */
static void solve(const equations *e, mpfr_ptr x) {
    size_t n = e->size;
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < i; j++) {
            take_away(e, x + i, e->factors + i * n + j, x + j);
        }
    }
    for (size_t i = n; i-- > 0;) {
        for (size_t j = i + 1; j < n; j++) {
            take_away(e, x + i, e->factors + i * n + j, x + j);
        }
        mpfr_div(x + i, x + i, e->factors + i * n + i, NEAR);
    }
}

/* m = P(m + c) for the means, and s = P(s + c(c + 2m)) for the mean squares. */
static odds_moments find_moments(const plain_chain *chain, const equations *e) {
    mpfr_ptr mean = new_numbers(e->size), square = new_numbers(e->size), term = new_numbers(1);
    for (size_t k = 0; k < chain->arrows; k++) {
        mpfr_mul_d(term, e->chance + k, chain->arrow[k].cost, NEAR);
        mpfr_add(mean + chain->arrow[k].from, mean + chain->arrow[k].from, term, NEAR);
    }
    solve(e, mean);
    for (size_t k = 0; k < chain->arrows; k++) {
        const plain_arrow *a = &chain->arrow[k];
        mpfr_mul_ui(term, mean + a->to, 2, NEAR);
        mpfr_add_d(term, term, a->cost, NEAR);
        mpfr_mul_d(term, term, a->cost, NEAR);
        mpfr_fma(square + a->from, term, e->chance + k, square + a->from, NEAR);
    }
    solve(e, square);
    take_away(e, square + chain->start, mean + chain->start, mean + chain->start);
    mpfr_abs(term, square + chain->start, NEAR);
    mpfr_sqrt(term, term, NEAR);
    odds_moments moments = {mpfr_get_d(mean + chain->start, NEAR), mpfr_get_d(term, NEAR)};
    free_numbers(mean, e->size);
    free_numbers(square, e->size);
    free_numbers(term, 1);
    return moments;
}

plain_summary plain_summarise(const plain_chain *chain) {
    plain_summary summary = {0};
    find_structure(chain, &summary);
    equations e = new_equations(chain, false);
    mpfr_ptr ever = new_numbers(e.size);
    mpfr_set_ui(ever + chain->goal, 1, NEAR);
    solve(&e, ever);
    summary.ever = mpfr_get_d(ever + chain->start, NEAR);
    if (!summary.may_never_finish) {
        summary.moments = find_moments(chain, &e);
    }
    free_numbers(ever, e.size);
    free_equations(chain, &e);
    return summary;
}

static odds_tails tails_of(mpfr_srcptr done) {
    mpfr_ptr pending = new_numbers(1);
    mpfr_ui_sub(pending, 1, done, NEAR);
    odds_tails tails = {mpfr_get_d(done, NEAR), mpfr_get_d(pending, NEAR)};
    free_numbers(pending, 1);
    return tails;
}

/* F(state, budget) is the sum over the state's arrows of chance * F(next, budget - cost). */
void plain_curve(const plain_chain *chain, size_t points, odds_tails *curve) {
    equations e = new_equations(chain, true);
    mpfr_ptr within = new_numbers(points * e.size);
    for (size_t budget = 0; budget < points; budget++) {
        mpfr_ptr now = within + budget * e.size;
        mpfr_set_ui(now + chain->goal, 1, NEAR);
        for (size_t k = 0; k < chain->arrows; k++) {
            const plain_arrow *a = &chain->arrow[k];
            if (a->cost > 0 && a->cost <= (double)budget) {
                mpfr_srcptr then = now - (size_t)a->cost * e.size + a->to;
                mpfr_fma(now + a->from, e.chance + k, then, now + a->from, NEAR);
            }
        }
        solve(&e, now);
        curve[budget] = tails_of(now + chain->start);
    }
    free_numbers(within, points * e.size);
    free_equations(chain, &e);
}

/* Replaces `left`, of `rows` rows, with its product by the square `right`. */
static void multiply(mpfr_ptr left, size_t rows, mpfr_srcptr right, size_t n) {
    mpfr_ptr product = new_numbers(rows * n);
    for (size_t at = 0; at < rows * n; at++) {
        for (size_t k = 0; k < n; k++) {
            mpfr_fma(product + at, left + at / n * n + k, right + k * n + at % n, product + at,
                     NEAR);
        }
    }
    for (size_t at = 0; at < rows * n; at++) {
        mpfr_swap(left + at, product + at);
    }
    free_numbers(product, rows * n);
}

odds_tails plain_tails_after(const plain_chain *chain, double steps) {
    size_t n = chain->states;
    mpfr_ptr chance = find_chances(chain), power = new_numbers(n * n), spread = new_numbers(n);
    for (size_t k = 0; k < chain->arrows; k++) {
        mpfr_ptr entry = power + chain->arrow[k].from * n + chain->arrow[k].to;
        mpfr_add(entry, entry, chance + k, NEAR);
    }
    mpfr_set_ui(power + chain->goal * n + chain->goal, 1, NEAR);
    mpfr_set_ui(spread + chain->start, 1, NEAR);
    while (steps > 0) {
        if (fmod(steps, 2) == 1) {
            multiply(spread, 1, power, n);
        }
        multiply(power, n, power, n);
        steps = floor(steps / 2);
    }
    odds_tails tails = tails_of(spread + chain->goal);
    free_numbers(chance, chain->arrows + 1);
    free_numbers(power, n * n);
    free_numbers(spread, n);
    return tails;
}

static bool print_unless(bool held, const plain_chain *chain) {
    for (size_t k = 0; k < chain->arrows && !held; k++) {
        const plain_arrow *a = &chain->arrow[k];
        printf("%zu to %zu: weight %.17g, cost %.17g\n", a->from, a->to, a->weight, a->cost);
    }
    if (!held) {
        printf("from %zu to the goal %zu\n", chain->start, chain->goal);
    }
    return held;
}

static bool has_whole_costs(const plain_chain *chain) {
    bool whole = true;
    for (size_t k = 0; k < chain->arrows; k++) {
        whole &= chain->arrow[k].cost == floor(chain->arrow[k].cost);
    }
    return whole;
}

bool plain_check_summary(const plain_chain *chain, odds_model *model, plain_names names) {
    plain_summary want = plain_summarise(chain);
    odds_moments got;
    double mean;
    bool held = CHECK(model->may_never_finish == want.may_never_finish);
    if (has_whole_costs(chain)) {
        held &= CHECK(model->worst == want.worst);
        held &= CHECK(model->least == want.least || isinf(want.least));
    }
    if (want.may_never_finish) {
        held &= CHECK(odds_mean(model, check_job, &mean) == ODDS_NEVER);
        return print_unless(held & CHECK_CLOSE(model->ever, want.ever, 1e-12), chain);
    }
    held &= CHECK_OK(odds_mean(model, check_job, &mean));
    held &= CHECK_OK(odds_mean_and_sd(model, check_job, &got));
    held &= CHECK_ACCURATE(names.exp, mean, want.moments.mean, 1e-12);
    held &= CHECK_CLOSE(got.mean, want.moments.mean, 1e-12);
    if (want.least == want.worst && has_whole_costs(chain)) {
        return print_unless(held & CHECK(got.sd == 0), chain);
    }
    held &= CHECK_ERROR(names.sd, check_sd_error(got, want.moments), 2e-10);
    return print_unless(held, chain);
}

/* The error is how many budgets INV is from one that the oracle's curve allows, give or take the
 * margin of a tie. */
static bool check_quantile(odds_model *model, const odds_tails *curve, size_t points, double chance,
                           const char *name) {
    double slack = 1e-13 * fmin(chance, 1 - chance) + (chance > 0.5 ? 2e-16 : 0), got;
    size_t earliest = 0, latest = 0;
    while (earliest < points && !odds_reaches(curve[earliest], chance - slack)) {
        earliest++;
    }
    while (latest < points && !odds_reaches(curve[latest], chance + slack)) {
        latest++;
    }
    if (!(chance > 1e-300 && chance + slack < 1) || latest == points) {
        return true;
    }
    return CHECK_OK(odds_quantile(model, check_job, chance, &got)) &&
           CHECK_ERROR(name, fmax(0, fmax((double)earliest - got, got - (double)latest)), 0);
}

bool plain_check_curve(const plain_chain *chain, odds_model *model, plain_names names,
                       size_t points) {
    odds_tails *curve = calloc(points, sizeof *curve);
    plain_curve(chain, points, curve);
    double tie = curve[check_between(0, (int)points - 1)].done;
    double between = curve[points - 1].done * odds_random_unit(check_random);
    bool held = check_quantile(model, curve, points, tie, names.inv) &&
                check_quantile(model, curve, points, between, names.inv);
    for (size_t budget = 0; budget < points && held; budget++) {
        odds_tails got;
        held = CHECK_OK(odds_tails_at(model, check_job, (double)budget, &got)) &&
               CHECK_ACCURATE(names.prob, got.done, curve[budget].done, 1e-12) &&
               CHECK_CLOSE(got.pending, curve[budget].pending, 1e-12);
    }
    free(curve);
    return print_unless(held, chain);
}
