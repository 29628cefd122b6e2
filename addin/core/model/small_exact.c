/* The multinomial sum itself: of n rolls left, a row takes k with weight C(n, k) chance^k. It is
 * taken row by row, in double-double, and every term is positive. */
#include "core/model/small_exact.h"

#include <assert.h>

static const double WORK_PER_ROW = 60, WORK_PER_TERM = 15;

odds_dd small_exact_chance(double chance) {
    /* Twelve decimal places; then any fraction over 1 to 18, or over 36, and its hundredths. */
    static const double DENOMINATOR[] = {1e12, 1225224000};
    for (size_t i = 0; i < sizeof DENOMINATOR / sizeof *DENOMINATOR; i++) {
        double numerator = round(chance * DENOMINATOR[i]);
        if (numerator / DENOMINATOR[i] == chance) {
            return dd_div_double(dd_of(numerator), DENOMINATOR[i]);
        }
    }
    return dd_of(chance);
}

/* By the rows finished, which stop counting at the goal, and the rolls not yet given to a row. */
typedef struct {
    odds_dd at[SMALL_EXACT_MOST_ROWS + 1][SMALL_EXACT_MOST_ROLLS + 1];
    int goal, rolls;
    int terms;
} shares;

static void list_powers(odds_dd base, int most, odds_dd *power) {
    power[0] = dd_of(1);
    for (int i = 1; i <= most; i++) {
        power[i] = dd_mul(power[i - 1], base);
    }
}

/* Gives a row each number of the rolls left, but for those that leave fewer than `fewest` rows
 * finished. Goes in place: a share moves only to entries already passed, or to its own. */
static void give_to_row(shares *s, odds_dd chance, double need, int fewest) {
    odds_dd power[SMALL_EXACT_MOST_ROLLS + 1] = {{0}};
    list_powers(chance, s->rolls, power);
    for (int finished = s->goal; finished >= 0; finished--) {
        for (int left = 0; left <= s->rolls; left++) {
            odds_dd share = s->at[finished][left];
            s->at[finished][left] = dd_of(0);
            for (int drops = 0, ways = 1; share.hi > 0 && drops <= left; drops++) {
                int now = finished + (drops >= need && finished < s->goal);
                if (now >= fewest) {
                    odds_dd *to = &s->at[now][left - drops];
                    *to = dd_add_quickly(*to, dd_mul(share, dd_mul_double(power[drops], ways)));
                    s->terms++;
                }
                ways = ways * (left - drops) / (drops + 1);
            }
        }
    }
}

/* The rolls left gave nothing, and the next rows have all the rolls afresh. */
static void give_to_nothing(shares *s, odds_dd chance) {
    odds_dd power[SMALL_EXACT_MOST_ROLLS + 1] = {{0}};
    list_powers(chance.hi > 0 ? chance : dd_of(0), s->rolls, power);
    for (int finished = 0; finished <= s->goal; finished++) {
        odds_dd sum = dd_of(0);
        for (int left = 0; left <= s->rolls; left++) {
            if (s->at[finished][left].hi > 0) {
                sum = dd_add_quickly(sum, dd_mul(s->at[finished][left], power[left]));
                s->at[finished][left] = dd_of(0);
                s->terms++;
            }
        }
        s->at[finished][s->rolls] = sum;
    }
}

odds_status small_exact_done(odds_job *job, const small_exact_row *row, size_t rows, size_t goal,
                             double rolls, double *done) {
    assert(goal <= rows && rows <= SMALL_EXACT_MOST_ROWS && rolls <= SMALL_EXACT_MOST_ROLLS);
    shares s = {.goal = (int)goal, .rolls = (int)rolls};
    s.at[0][s.rolls] = dd_of(1);
    odds_dd nothing = dd_of(1);
    for (size_t i = 0; i < rows; i++) {
        odds_dd chance = small_exact_chance(row[i].chance);
        size_t later = rows - 1 - i;
        give_to_row(&s, chance, row[i].need, s.goal - (int)later);
        nothing = dd_sub(nothing, chance);
        if (later == 0 || !row[i + 1].shares_roll) {
            give_to_nothing(&s, nothing);
            nothing = dd_of(1);
        }
    }
    *done = s.at[s.goal][s.rolls].hi;
    /* Paid afterwards, since it is never more than a few microseconds a row. */
    double work = WORK_PER_ROW * (double)rows + WORK_PER_TERM * s.terms;
    return odds_spend(job, work) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}
