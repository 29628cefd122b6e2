/* PITY through the dispatcher: beside a plain recursion, along a whole curve, and as it grows. */
#include "bench/harness.h"
#include "bench/timed_formula.h"
#include "sheet/formula/evaluate.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HARD = 90, SOFT = 74, COPIES = 7, PULLS = 700 };

static double usual_rate(int age, int ages) {
    return age + 1 == ages ? 1 : 0.006 + 0.06 * fmax(age + 2 - SOFT, 0);
}

/* No two entries alike, and a mean gap that grows with the length. */
static double rising_rate(int age, int ages) {
    return age + 1 == ages ? 1 : 4.0 * (age + 1) / ages / ages;
}

static double count_from_one(int index, int count) {
    (void)count;
    return index + 1;
}

static double count_to_one(int index, int count) {
    return count - index;
}

/* Moves the players of one count of copies and one state on by a pull, and returns those who hit.
 */
static double pull_once(double *by_age, const double *rate) {
    double hit = by_age[HARD - 1];
    for (int age = HARD - 1; age > 0; age--) {
        hit += by_age[age - 1] * rate[age - 1];
        by_age[age] = by_age[age - 1] * (1 - rate[age - 1]);
    }
    return hit;
}

static double plain_recursion(void *rate) {
    double players[COPIES][2][HARD] = {{{1}}}, done = 0;
    for (int pull = 0; pull < PULLS; pull++) {
        double winners = 0;
        for (int owned = 0; owned < COPIES; owned++) {
            double even = pull_once(players[owned][0], rate);
            double guaranteed = pull_once(players[owned][1], rate);
            players[owned][0][0] = winners;
            players[owned][1][0] = even / 2;
            winners = even / 2 + guaranteed;
        }
        done += winners;
    }
    return done;
}

static bool agrees(const char *formula, double chance) {
    formula_answer answer;
    formula_evaluate(formula, strlen(formula), &(sheet_options){0}, &answer);
    sheet_cell cell = answer.result.cell;
    bool same = cell.kind == CELL_NUMBER && fabs(cell.number - chance) <= 1e-12 * chance;
    formula_answer_free(&answer);
    return same;
}

static void time_whole_curve(const char *work, const char *curve, double recursion,
                             double (*order)(int, int)) {
    char *tries = bench_list(PULLS, order);
    double all = bench_formula("PITYPROB(%s,%s,,{0.5,1},%d)", tries, curve, COPIES).seconds;
    bench_quicker(work, "a plain recursion in C", all, recursion, 5);
    free(tries);
}

static bool time_seven_copies(const char *curve) {
    double rate[HARD];
    for (int age = 0; age < HARD; age++) {
        rate[age] = usual_rate(age, HARD);
    }
    if (!agrees("PITYPROB(700,PITYCURVE(0.6%,90,74,6%),,{0.5,1},7)", plain_recursion(rate))) {
        fputs("PITYPROB and the plain recursion disagree\n", stderr);
        return false;
    }
    double ours = bench_formula("PITYPROB(%d,%s,,{0.5,1},%d)", PULLS, curve, COPIES).seconds;
    double recursion = bench_seconds(plain_recursion, rate);
    bench_quicker("PITYPROB, seven featured copies within 700 pulls", "a plain recursion in C",
                  ours, recursion, 10);
    time_whole_curve("PITYPROB at each of those 700 pulls", curve, recursion, count_from_one);
    time_whole_curve("PITYPROB at each of them, last first", curve, recursion, count_to_one);
    return true;
}

static void time_growth(const char *work, const char *order, const char *opening, int ages,
                        int copies, int size) {
    char *curve = bench_list(ages, ages == HARD ? usual_rate : rising_rate);
    bench_timing timing = bench_formula("%s%s,,{0.5,1},%d)", opening, curve, copies);
    bench_growth(work, order, size, timing.seconds, timing.peak_bytes);
    free(curve);
}

int main(void) {
    char *curve = bench_list(HARD, usual_rate);
    bool agreed = time_seven_copies(curve);
    free(curve);
    for (int copies = COPIES; copies <= 100 * COPIES; copies *= 10) {
        time_growth("PITYEXP, by copies", "log n", "PITYEXP(", HARD, copies, copies);
    }
    for (int copies = COPIES; copies <= 100 * COPIES; copies *= 10) {
        time_growth("PITYINV, by copies", "log n", "PITYINV(90%,", HARD, copies, copies);
    }
    for (int ages = 100; ages <= 10000; ages *= 10) {
        time_growth("PITYEXP, by the curve's length", "n", "PITYEXP(", ages, 1, ages);
    }
    for (int ages = 100; ages <= 10000; ages *= 10) {
        time_growth("PITYINV, by the curve's length", "n^2", "PITYINV(90%,", ages, 1, ages);
    }
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
