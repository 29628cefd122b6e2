/* "At least" beside GSL, R and Boost, on two kinds of seeded table at each of three sizes. */
#include "bench/boost_shim.h"
#include "bench/harness.h"
#include "core/base/random.h"
#include "core/dist/hyper_oracle.h"

#define MATHLIB_STANDALONE
#include <Rmath.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <stdio.h>

typedef double tail_method(const hyper_table *t);

static odds_job job;

static double ours(const hyper_table *t) {
    odds_tails tails = {NAN, NAN};
    job.work_left = ODDS_WORK_LIMIT;
    hyper_tails(&job, t, &tails);
    return tails.done;
}

static double by_gsl(const hyper_table *t) {
    return gsl_cdf_hypergeometric_Q((unsigned)t->a - 1, (unsigned)(t->a + t->c),
                                    (unsigned)(t->b + t->d), (unsigned)(t->a + t->b));
}

static double by_r(const hyper_table *t) {
    return phyper(t->a - 1, t->a + t->c, t->b + t->d, t->a + t->b, 0, 0);
}

static double by_boost(const hyper_table *t) {
    return boost_hyper_above((unsigned)t->a - 1, (unsigned)(t->a + t->c), (unsigned)(t->a + t->b),
                             (unsigned)(t->a + t->b + t->c + t->d));
}

enum { PEERS = 3, MOST_TABLES = 2000, MOST_CHECKED = 300 };
static const struct {
    const char *name;
    tail_method *method;
} peers[PEERS] = {{"GSL", by_gsl}, {"libRmath", by_r}, {"Boost.Math", by_boost}};

typedef struct {
    hyper_table table[MOST_TABLES];
    int count;
    tail_method *method;
} batch;

static double run_batch(void *input) {
    const batch *work = input;
    double sum = 0;
    for (int i = 0; i < work->count; i++) {
        sum += work->method(&work->table[i]);
    }
    return sum;
}

static double seconds_each(batch *work, tail_method *method) {
    work->method = method;
    return bench_seconds(run_batch, work) / work->count;
}

/* A deck in the top decade of the size, with the count within 4 SDs of its mean and neither tail
 * empty. A hand has up to 20 cards; otherwise any share of the deck is drawn. */
static hyper_table random_table(odds_random *random, double most_deck, bool is_hand) {
    hyper_table t;
    do {
        double deck = ceil(most_deck * (0.1 + 0.9 * odds_random_unit(random)));
        double wanted = ceil(deck * odds_random_unit(random));
        double drawn = ceil((is_hand ? fmin(20, deck) : deck) * odds_random_unit(random));
        t = hyper_table_near(deck, wanted, drawn, 8 * odds_random_unit(random) - 4);
    } while (t.a == 0 || t.d == 0);
    return t;
}

static void report_errors(const char *name, const batch *work) {
    double worst[PEERS + 1] = {0};
    for (int i = 0; i < work->count && i < MOST_CHECKED; i++) {
        odds_dd truth = hyper_oracle(work->table[i]).at_least;
        for (int who = 0; who <= PEERS; who++) {
            double got = (who < PEERS ? peers[who].method : ours)(&work->table[i]);
            double error = fabs((got * ORACLE_LIFT - truth.hi) - truth.lo) / truth.hi;
            worst[who] = isnan(error) ? INFINITY : fmax(worst[who], error);
        }
    }
    for (int who = 0; who <= PEERS; who++) {
        bench_error(name, who < PEERS ? peers[who].name : "LootOdds", worst[who]);
    }
}

typedef struct {
    const char *name;
    double deck;
    int tables;
    double goal[PEERS];
} deck_size;

static void compare(const deck_size *size, bool is_hand) {
    static batch work;
    char name[100];
    odds_random random;
    odds_random_seed(&random, 1);
    work.count = size->tables;
    for (int i = 0; i < work.count; i++) {
        work.table[i] = random_table(&random, size->deck, is_hand);
    }
    snprintf(name, sizeof name, "HYPERATLEAST, decks up to %s, %s", size->name,
             is_hand ? "hands up to 20" : "any draw");
    odds_job_start(&job);
    double seconds = seconds_each(&work, ours);
    for (int i = 0; i < PEERS; i++) {
        bench_quicker(name, peers[i].name, seconds, seconds_each(&work, peers[i].method),
                      size->goal[i]);
    }
    report_errors(name, &work);
    job.avx2 = false;
    bench_quicker(name, "our portable path", seconds, seconds_each(&work, ours), 0);
}

static double run_one(void *table) {
    return ours(table);
}

int main(void) {
    const deck_size sizes[] = {{"100", 100, MOST_TABLES, {3, 0, 10}},
                               {"10^4", 1e4, MOST_TABLES, {3, 0, 1000}},
                               {"10^9", 1e9, 100, {1, 0, 1}}};
    gsl_set_error_handler_off();
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        compare(&sizes[i], true);
        compare(&sizes[i], false);
    }
    odds_job_start(&job);
    for (int deck = 60; deck <= 6000; deck *= 10) {
        hyper_table table = hyper_table_near(deck, deck * 0.4, deck * 0.25, 1);
        bench_growth("HYPERATLEAST, cards", "square root, then constant", deck,
                     bench_seconds(run_one, &table), (double)job.bytes_peak);
    }
    return 0;
}
