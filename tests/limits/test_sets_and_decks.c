/* The limits of SHARD, PACK, DECK and BOX, at the sizes that their pages state. */
#include "sheet/formula.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { TEXT_BYTES = 1 << 15, TEXTS = 8 };

/* Lasts until TEXTS more have been made. */
static char *next_text(void) {
    static char texts[TEXTS][TEXT_BYTES];
    static size_t made;
    return texts[made++ % TEXTS];
}

__attribute__((format(printf, 1, 2))) static const char *text(const char *format, ...) {
    char *out = next_text();
    va_list values;
    va_start(values, format);
    CHECK(vsnprintf(out, TEXT_BYTES, format, values) < TEXT_BYTES);
    va_end(values);
    return out;
}

#define ASK(...) formula_number(text(__VA_ARGS__))

/* A column of runs, which a count of 0 ends. Each entry of a run is `growth` times the last. */
static const char *runs(const int *count, const double *value, double growth) {
    char *out = next_text(), *end = out;
    for (; *count > 0; count++, value++) {
        for (int i = 0; i < *count; i++) {
            end += snprintf(end, 32, "%c%.17g", end == out ? '{' : ';', *value * pow(growth, i));
        }
    }
    snprintf(end, 2, "}");
    return out;
}

static const char *alike(int count, double value, double growth) {
    return runs((int[]){count, 0}, &value, growth);
}

/* `model` must outlast four more texts. */
static void check_against_playing(const char *model, int plays) {
    const sheet_result *sim =
        &formula_ask(text("ODDSSIM(%d,1,%s)", plays, model), SHEET_ENGLISH)->result;
    CHECK(sim->cells != NULL);
    if (!sim->cells) {
        return;
    }
    double mean = sim->cells[0].number, error = sim->cells[1].number, sd = error * sqrt(plays);
    CHECK(fabs(ASK("ODDSEXP(%s)", model) - mean) < 5 * error);
    CHECK(fabs(ASK("ODDSINV(0.5,%s)", model) - mean) < sd);
    CHECK(ASK("ODDSPROB(%.0f,%s)", mean + 2 * sd, model) > 0.8);
}

static void check_card_set(const int *count, double growth, const double *refund,
                           const double *price, int income) {
    double rate[] = {70.0 / count[0], 23.0 / count[1], 5.0 / count[2], 1.2 / count[3]};
    check_against_playing(
        text("SHARDMODEL(\"rates\",%s,\"total\",\"sum\",\"refund\",%s,\"price\",%s,\"income\",%d)",
             runs(count, rate, growth), runs(count, refund, 1), runs(count, price, 1), income),
        2000);
}

static void shard_reaches_its_sizes(void) {
    static const double REFUND[] = {5, 20, 100, 400}, PRICE[] = {40, 100, 400, 1600};
    check_against_playing(
        text("SHARDMODEL(\"rates\",%s,\"total\",\"sum\",\"refund\",1,\"price\",20)",
             alike(100, 1, 1.03)),
        2000);
    check_card_set((int[]){12, 9, 6, 3, 0}, 1.1, (double[]){5, 15, 145, 400},
                   (double[]){40, 105, 795, 1600}, 1);
    check_card_set((int[]){50, 38, 29, 28, 0}, 1, REFUND, PRICE, 0);
    check_card_set((int[]){50, 35, 14, 5, 0}, 1, (double[]){0, 0, 0, 0},
                   (double[]){35, 70, 150, 500}, 1);
}

static void pack_reaches_its_sizes(void) {
    CHECK_CLOSE(ASK("PACKEXP(1E7)"), 1e7 * (log(1e7) + 0.5772156649015329) + 0.5, 1e-12);
    CHECK_CLOSE(ASK("PACKSD(1E7,10)"), 1e6 * 1.2825498, 1e-5); /* pi / sqrt(6), as Gumbel's */
    CHECK_CLOSE(ASK("PACKINV(1%%,30000,10)"), 3000 * (log(30000) - log(-log(0.01))), 1e-3);
    CHECK_CLOSE(ASK("PACKPROB(20,10000,10000,,,0.3)"), pow(1 - pow(0.7, 20), 1e4), 1e-11);
    CHECK(ASK("PACKINV(1%%,10000,3000,,,0.01)") > 0);
}

/* SIM gives up as soon as its first runs show that all would not fit, so a hundredth of the runs
 * must take less than a hundredth of the work. */
static void simulations_reach_their_sizes(void) {
    const formula_answer *answer = formula_ask("PACKSIM(1336,1,1000)", SHEET_ENGLISH);
    CHECK(answer->result.cells && 1336 * answer->result.cells[0].number > 0.99e7 &&
          answer->report.work < ODDS_WORK_LIMIT / 100);
    answer =
        formula_ask(text("SHARDSIM(5000,1,%s,\"sum\",1,2000)", alike(100, 1, 1)), SHEET_ENGLISH);
    CHECK(answer->result.cells && 5000 * answer->result.cells[0].number > 2e6 &&
          answer->report.work < ODDS_WORK_LIMIT / 100);
}

/* With half the deck seen, a bound from below is as likely as its mirror from above. */
static void check_mirror(double cards, int groups, double copies, double min) {
    const char *list = alike(groups, copies, 1);
    double from_below = ASK("DECKPROB(%.0f,%.0f,%s,%.0f)", cards / 2, cards, list, min);
    CHECK(from_below > 0);
    CHECK_CLOSE(ASK("DECKPROB(%.0f,%.0f,%s,0,%.0f)", cards / 2, cards, list, copies - min),
                from_below, 1e-12);
}

static void deck_reaches_its_sizes(void) {
    check_mirror(0x1p53, 1, 0x1p52, 0x1p51);
    check_mirror(1e5, 12, 8000, 4000);
    check_mirror(1e4, 1000, 10, 2);
    CHECK(ASK("DECKINV(0.9,1E5,%s,4000)", alike(12, 8000, 1)) > 5e4);
    CHECK_CLOSE(ASK("DECKMULL(0,1E5,{2;2},1,,%s)", alike(1000, 7, 1)),
                -expm1(1000 * log1p(-ASK("DECKPROB(7,1E5,{2;2})"))), 1e-12);
    for (int draws = 60; draws <= 220; draws += 80) {
        const char *groups = alike(12, 20, 1);
        double plain = ASK("DECKPROB(%d,250,%s,3)", 30 + draws, groups);
        CHECK(ASK("DECKSWAP(%d,250,%s,3,30)", draws, groups) >= plain);
        CHECK(ASK("DECKMULL(%d,250,%s,3,,{30,30},1)", draws, groups) >= plain);
    }
    /* Three groups that are each as likely as not to be met, and are nearly independent. */
    CHECK_CLOSE(ASK("DECKPROB(1E8,1E9,{1E7,1E7,1E7},1E6)"), 0.125, 0.03);
}

#define PAIRS                                                                                      \
    "1,1,0,0,0;1,0,1,0,0;1,0,0,1,0;1,0,0,0,1;0,1,1,0,0;0,1,0,1,0;0,1,0,0,1;0,0,1,1,0;0,0,1,0,1;0," \
    "0,0,1,1"
#define SINGLES "1,0,0,0,0;0,1,0,0,0;0,0,1,0,0;0,0,0,1,0;0,0,0,0,1"
#define TRIPLES "1,1,1,0,0;0,1,1,1,0;0,0,1,1,1;1,0,0,1,1;1,1,0,0,1"

/* These decks look the same when the colours are turned round, though the work does not. */
static void deckcast_reaches_its_sizes(void) {
    static const char *const KINDS[] = {"{" SINGLES ";" PAIRS "}", "{" TRIPLES ";" PAIRS "}"};
    for (int i = 0; i < 2; i++) {
        const char *copies = alike(15, 7, 1);
        double chance = ASK("DECKCAST(30,250,%s,%s,{3,2,2,2,1})", copies, KINDS[i]);
        CHECK(chance > 0.1 && chance < 1);
        CHECK_CLOSE(ASK("DECKCAST(30,250,%s,%s,{2,2,1,3,2})", copies, KINDS[i]), chance, 1e-12);
    }
    CHECK_CLOSE(ASK("DECKCAST(2000,4000,{1000;1000},{1,0;0,1},{500,500})"),
                ASK("DECKPROB(2000,4000,{1000;1000},500)"), 1e-12);
}

static void box_reaches_its_sizes(void) {
    check_against_playing(
        text("BOXMODEL(\"weights\",%s,\"need\",%s,\"cost\",{10,20,40,80,160,300})",
             alike(16, 1, 1.3), runs((int[]){1, 15, 0}, (double[]){0, 1}, 1)),
        2000);
    const int count[] = {12, 1, 0};
    check_against_playing(text("BOXMODEL(\"stock\",%s,\"need\",%s,\"cost\",{100,150})",
                               runs(count, (double[]){800, 400}, 1),
                               runs(count, (double[]){600, 0}, 1)),
                          100);
    /* The last of 12 marked places among 10,000, and the first of two among 199,999. */
    CHECK_CLOSE(ASK("ODDSEXP(BOXMODEL(\"stock\",%s,\"need\",%s))",
                    runs(count, (double[]){1, 9988}, 1), runs(count, (double[]){1, 0}, 1)),
                12 * 10001.0 / 13, 1e-12);
    CHECK_CLOSE(ASK("ODDSEXP(BOXMODEL(\"stock\",{1,1,199997},\"need\",{1,1,0},\"any\",1))"),
                200000.0 / 3, 1e-12);
}

TEST_MAIN_ON_QUICKEST_PATH(TEST(shard_reaches_its_sizes), TEST(pack_reaches_its_sizes),
                           TEST(simulations_reach_their_sizes), TEST(deck_reaches_its_sizes),
                           TEST(deckcast_reaches_its_sizes), TEST(box_reaches_its_sizes))
