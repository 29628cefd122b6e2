/* Random trees of combinations, against their whole distributions in exact fractions. */
#include "core/model/combine/combine.h"
#include "support/check.h"

#include <gmp.h>
#include <math.h>

enum { MOST_VALUES = 400, LEAF_VALUES = 4, SHARES = 16 };

/* What the masses lack of 1 is the chance of never finishing. */
typedef struct {
    int count;
    mpq_t mass[MOST_VALUES];
} exact;

static exact *new_exact(int count) {
    exact *it = odds_alloc(check_job, 1, sizeof *it);
    it->count = count;
    for (int i = 0; i < count; i++) {
        mpq_init(it->mass[i]);
    }
    return it;
}

static void free_exact(exact *it) {
    for (int i = 0; i < it->count; i++) {
        mpq_clear(it->mass[i]);
    }
    odds_free(check_job, it);
}

static void add_product(mpq_t sum, const mpq_t a, const mpq_t b) {
    mpq_t product;
    mpq_init(product);
    mpq_mul(product, a, b);
    mpq_add(sum, sum, product);
    mpq_clear(product);
}

static void set_pending(mpq_t pending, const exact *of, int tries) {
    mpq_set_ui(pending, 1, 1);
    for (int i = 0; i <= tries && i < of->count; i++) {
        mpq_sub(pending, pending, of->mass[i]);
    }
}

static odds_tails exact_tails(const exact *of, int tries) {
    mpq_t pending, done;
    mpq_inits(pending, done, NULL);
    set_pending(pending, of, tries);
    mpq_set_ui(done, 1, 1);
    mpq_sub(done, done, pending);
    odds_tails tails = {mpq_get_d(done), mpq_get_d(pending)};
    mpq_clears(pending, done, NULL);
    return tails;
}

static odds_moments exact_moments(const exact *of) {
    double mean = 0, variance = 0;
    for (int i = 0; i < of->count; i++) {
        mean += i * mpq_get_d(of->mass[i]);
    }
    for (int i = 0; i < of->count; i++) {
        variance += (i - mean) * (i - mean) * mpq_get_d(of->mass[i]);
    }
    return (odds_moments){mean, sqrt(variance)};
}

typedef enum { SUM, GREATEST, LEAST, COMPOUND, KINDS } kind;

static exact *join_pairs(kind how, const exact *a, const exact *b) {
    exact *out = new_exact(how == SUM            ? a->count + b->count - 1
                           : a->count > b->count ? a->count
                                                 : b->count);
    for (int i = 0; i < a->count; i++) {
        for (int j = 0; j < b->count; j++) {
            add_product(out->mass[how == SUM                     ? i + j
                                  : (i > j) == (how == GREATEST) ? i
                                                                 : j],
                        a->mass[i], b->mass[j]);
        }
    }
    mpq_t never;
    mpq_init(never);
    for (int side = 0; side < 2 && how == LEAST; side++) {
        const exact *finishing = side ? a : b;
        set_pending(never, side ? b : a, MOST_VALUES);
        for (int i = 0; i < finishing->count; i++) {
            add_product(out->mass[i], finishing->mass[i], never);
        }
    }
    mpq_clear(never);
    return out;
}

static exact *join_compound(const exact *outer, const exact *inner) {
    exact *out = new_exact((outer->count - 1) * (inner->count - 1) + 1), *power = new_exact(1);
    mpq_set_ui(power->mass[0], 1, 1);
    for (int terms = 0; terms < outer->count; terms++) {
        if (terms > 0) {
            exact *next = join_pairs(SUM, power, inner);
            free_exact(power);
            power = next;
        }
        for (int i = 0; i < power->count; i++) {
            add_product(out->mass[i], outer->mass[terms], power->mass[i]);
        }
    }
    free_exact(power);
    return out;
}

/* A leaf is a table of shares. */
typedef struct {
    odds_model model;
    int share[LEAF_VALUES];
} leaf;

static odds_status leaf_tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    (void)job;
    const leaf *it = model->state;
    double done = 0;
    for (int i = 0; i < LEAF_VALUES; i++) {
        done += i * model->step <= tries ? it->share[i] : 0;
    }
    *out = (odds_tails){done / SHARES, (SHARES - done) / SHARES};
    return ODDS_OK;
}

static odds_status leaf_moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    (void)job;
    (void)with_sd;
    const leaf *it = model->state;
    double mean = 0, square = 0;
    for (int i = 0; i < LEAF_VALUES; i++) {
        mean += (double)i * it->share[i] / SHARES;
        square += (double)i * i * it->share[i] / SHARES;
    }
    *out = (odds_moments){model->step * mean, model->step * sqrt(square - mean * mean)};
    return ODDS_OK;
}

static odds_status leaf_play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    (void)job;
    const leaf *it = model->state;
    double roll = odds_random_unit(random) * SHARES;
    int value = 0;
    while (value < LEAF_VALUES && (roll -= it->share[value]) >= 0) {
        value++;
    }
    *tries = value < LEAF_VALUES ? value * model->step : INFINITY;
    return ODDS_OK;
}

static const odds_methods LEAF_METHODS = {
    .moments = leaf_moments, .tails = leaf_tails, .play = leaf_play};

/* With gaps, a mass at 0, loose bounds, and at times a chance of never finishing. */
static odds_model *random_leaf(odds_builder *builder, exact **truth) {
    int step = check_between(1, 3) == 1 ? 2 : 1, left = SHARES, lost = 0, first = 0;
    if (check_between(0, 3) == 0) {
        int amount = check_between(0, 5);
        *truth = new_exact(amount + 1);
        mpq_set_ui((*truth)->mass[amount], 1, 1);
        return odds_sure(builder, amount);
    }
    leaf *it = odds_alloc(check_job, 1, sizeof *it);
    *truth = new_exact((LEAF_VALUES - 1) * step + 1);
    left -= lost = check_between(0, 7) == 0 ? 4 * check_between(1, 4) : 0;
    for (int i = 0; i < LEAF_VALUES; i++) {
        it->share[i] =
            i + 1 == LEAF_VALUES
                ? left
                : check_between(0, 2) * check_between(0, (left - (i == 0 && left > 0)) / 2);
        left -= it->share[i];
        first += first == i && it->share[i] == 0 && i + 1 < LEAF_VALUES;
        mpq_set_ui((*truth)->mass[i * step], (unsigned)it->share[i], SHARES);
        mpq_canonicalize((*truth)->mass[i * step]);
    }
    it->model =
        (odds_model){.methods = &LEAF_METHODS,
                     .state = it,
                     .step = step,
                     .least = check_between(0, first * step),
                     .worst = lost || check_between(0, 1) ? INFINITY : (LEAF_VALUES - 1.0) * step,
                     .may_never_finish = lost > 0,
                     .ever = (double)(SHARES - lost) / SHARES};
    return &it->model;
}

static odds_model *random_tree(odds_builder *builder, int depth, exact **truth) {
    if (depth == 0) {
        return random_leaf(builder, truth);
    }
    exact *a = NULL, *b = NULL;
    odds_model **parts = odds_alloc(check_job, 2, sizeof(odds_model *));
    parts[0] = random_tree(builder, check_between(0, depth - 1), &a);
    parts[1] = random_tree(builder, check_between(0, depth - 1), &b);
    kind how = (kind)check_between(0, KINDS);
    how = how < COMPOUND ? how : a->count * b->count < MOST_VALUES / 2 ? COMPOUND : SUM;
    how = how == SUM && a->count + b->count > MOST_VALUES ? LEAST : how;
    *truth = how == COMPOUND ? join_compound(a, b) : join_pairs(how, a, b);
    free_exact(a);
    free_exact(b);
    return how == COMPOUND ? odds_compound(builder, parts[0], parts[1])
                           : (how == SUM     ? odds_total
                              : how == LEAST ? odds_minimum
                                             : odds_maximum)(builder, parts, 2);
}

static bool tails_agree(odds_model *model, const exact *truth, int tries) {
    odds_tails got = {0, 0}, want = exact_tails(truth, tries);
    return CHECK_OK(odds_tails_at(model, check_job, tries, &got)) &&
           CHECK_ACCURATE("ODDSPROB of a combination", got.done, want.done, 1e-10) &&
           CHECK_ACCURATE("ODDSMISS of a combination", got.pending, want.pending, 1e-10);
}

static bool moments_agree(odds_model *model, const exact *truth) {
    odds_moments got, want = exact_moments(truth);
    odds_status status = odds_mean_and_sd(model, check_job, &got);
    if (exact_tails(truth, MOST_VALUES).pending > 0) {
        return CHECK(status == ODDS_NEVER) &&
               CHECK_CLOSE(model->ever, exact_tails(truth, MOST_VALUES).done, 1e-12);
    }
    odds_sample sample;
    return CHECK_OK(status) &&
           CHECK_ACCURATE("ODDSEXP of a combination", got.mean, want.mean, 1e-12) &&
           CHECK(fabs(got.sd - want.sd) <= 1e-10 * (want.sd + 1e-4)) &&
           CHECK_OK(odds_simulate(model, check_job, 400, 1, &sample)) &&
           CHECK(fabs(sample.mean - want.mean) <= 6 * want.sd / sqrt(400) + 1e-12);
}

static bool quantile_agrees(odds_model *model, const exact *truth, double chance) {
    double got = 0;
    int want = 0;
    while (want < truth->count && exact_tails(truth, want).done < chance) {
        want++;
    }
    odds_status status = odds_quantile(model, check_job, chance, &got);
    return want == truth->count ? CHECK(status == ODDS_UNREACHABLE)
                                : CHECK_OK(status) && CHECK(got == want);
}

static void trees_agree_with_exact_fractions(void) {
    bool ok = true;
    for (int round = 0; ok && round < check_rounds(600); round++) {
        check_restart_job();
        odds_builder builder = {check_job, ODDS_OK};
        exact *truth = NULL;
        odds_model *model = random_tree(&builder, check_between(1, 3), &truth);
        ok = CHECK_OK(builder.status);
        for (int i = 0; ok && i < 6; i++) {
            ok = tails_agree(model, truth, i < 5 ? check_between(0, truth->count + 1) : 1000000);
        }
        ok = ok && moments_agree(model, truth) &&
             quantile_agrees(model, truth, 0.001 + 0.998 * odds_random_unit(check_random));
        free_exact(truth);
    }
}

/* It states no worst case, so only its tails tell where it ends. */
static odds_model *endless_leaf(int zero, int one, int two, int three) {
    leaf *it = odds_alloc(check_job, 1, sizeof *it);
    *it = (leaf){{.methods = &LEAF_METHODS, .state = it, .step = 1, .worst = INFINITY, .ever = 1},
                 {zero, one, two, three}};
    return &it->model;
}

static void nested_compounds_of_terms_that_are_often_0_are_answered(void) {
    odds_builder builder = {check_job, ODDS_OK};
    odds_model *parts[] = {
        odds_sure(&builder, 3),
        odds_compound(&builder, endless_leaf(12, 0, 4, 0), endless_leaf(0, 3, 0, 13))};
    odds_model *model =
        odds_compound(&builder, odds_maximum(&builder, parts, 2), endless_leaf(14, 0, 0, 2));
    odds_tails got = {0, 0};
    CHECK_OK(builder.status);
    CHECK_OK(odds_tails_at(model, check_job, 17, &got));
    /* To reach 18, the count must be two 3s, and each of its six terms a 3. */
    CHECK_CLOSE(got.pending, 4.0 / SHARES * pow(13.0 / SHARES, 2) * pow(2.0 / SHARES, 6), 1e-10);
}

static void budgets_agree_with_exact_fractions(void) {
    enum { MOST_STAGES = 4 };
    bool ok = true;
    for (int round = 0; ok && round < check_rounds(300); round++) {
        check_restart_job();
        odds_builder builder = {check_job, ODDS_OK};
        odds_model *parts[MOST_STAGES];
        double budgets[MOST_STAGES], got = 0;
        int stages = check_between(1, MOST_STAGES), budget = 0;
        exact *so_far = new_exact(1);
        mpq_set_ui(so_far->mass[0], 1, 1);
        for (int i = 0; i < stages; i++) {
            exact *part = NULL, *before = so_far;
            parts[i] = random_tree(&builder, check_between(0, 1), &part);
            budgets[i] = budget += check_between(0, 9);
            so_far = join_pairs(SUM, before, part);
            for (int past = budget + 1; past < so_far->count; past++) {
                mpq_set_ui(so_far->mass[past], 0, 1);
            }
            free_exact(before);
            free_exact(part);
        }
        ok = CHECK_OK(odds_within_budgets(check_job, parts, budgets, (size_t)stages, &got)) &&
             CHECK_ACCURATE("ODDSPLAN", got, exact_tails(so_far, budget).done, 1e-10);
        free_exact(so_far);
    }
}

TEST_MAIN(TEST(trees_agree_with_exact_fractions),
          TEST(nested_compounds_of_terms_that_are_often_0_are_answered),
          TEST(budgets_agree_with_exact_fractions))
