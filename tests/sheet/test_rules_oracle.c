/* Random tables of rules, against the contract followed literally: every counter in every state,
 * one roll at a time, in long double. It shares no parser, analysis or engine with the add-in. */
#include "sheet/formula.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Counters a, b and c hold 0 to 3, and t is a tally. Chances are sixteenths. */
enum { COUNTERS = 3, SIZE = 4, STATES = SIZE * SIZE * SIZE, TALLY = COUNTERS };
enum { MOST_ROLLS = 6, MOST_ROWS = 3, THENS = 3, BLANK = -1, HALF_THE_REST = -2 };

typedef enum { SET, COPY, TURN, RAISE, COUNT, KINDS } then_kind;

typedef struct {
    then_kind kind;
    int target, other, number;
} then;

typedef struct {
    int tested, below;     /* if tested < below; or BLANK */
    int sixteenths, bonus; /* plus the counter `bonus`, unless that is BLANK */
    then then[THENS];
    int thens;
} row;

typedef struct {
    row row[MOST_ROLLS][MOST_ROWS];
    int rows[MOST_ROLLS], rolls;
    int start[COUNTERS], goal, reach; /* done at goal >= reach */
} game;

static int any_counter(void) {
    return check_between(0, COUNTERS - 1);
}

static row random_row(void) {
    row it = {.tested = check_between(0, 2) ? BLANK : any_counter(),
              .below = check_between(1, SIZE - 1),
              .sixteenths = check_between(HALF_THE_REST, 2),
              .bonus = check_between(0, 2) ? BLANK : any_counter(),
              .thens = check_between(0, THENS)};
    for (int i = 0; i < it.thens; i++) {
        it.then[i] = (then){(then_kind)check_between(0, KINDS - 1), any_counter(), any_counter(),
                            check_between(0, SIZE - 1)};
    }
    return it;
}

static game random_game(void) {
    game g = {.rolls = check_between(1, MOST_ROLLS), .goal = any_counter()};
    g.reach = check_between(2, SIZE - 1);
    for (int i = 0; i < COUNTERS; i++) {
        g.start[i] = check_between(0, 2) ? 0 : check_between(1, 2);
    }
    for (int roll = 0; roll < g.rolls; roll++) {
        g.rows[roll] = check_between(1, MOST_ROWS);
        for (int i = 0; i < g.rows[roll]; i++) {
            g.row[roll][i] = random_row();
        }
    }
    return g;
}

static char model[4096];

__attribute__((format(printf, 1, 2))) static void put(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(model + strlen(model), sizeof model - strlen(model), format, values);
    va_end(values);
}

static void put_then(then it) {
    int target = 'a' + it.target, other = 'a' + it.other;
    switch (it.kind) {
    case SET:
        put("%c=%d;", target, it.number);
        break;
    case COPY:
        put("%c=%c;", target, other);
        break;
    case TURN:
        put("%c=MOD(%c-%d,4);", target, target, it.number);
        break;
    case RAISE:
        put("%c=MIN(%c+1,3);", target, target);
        break;
    default:
        put("t=%c+t-%d;", other, it.number / 3);
    }
}

static void put_row(int roll, const row *it) {
    put("%d,\"", roll);
    if (it->tested != BLANK) {
        put("%c<%d", 'a' + it->tested, it->below);
    }
    put(it->sixteenths == HALF_THE_REST ? "\",\"rest/2" : "\",\"");
    if (it->sixteenths >= 0) {
        put("MIN(rest,(%d+%c)/16)", it->sixteenths, it->bonus == BLANK ? '0' : 'a' + it->bonus);
    }
    put("\",\"");
    for (int i = 0; i < it->thens; i++) {
        put_then(it->then[i]);
    }
    put("\";");
}

/* The last row never happens, and makes each name a counter. */
static void write_model(const game *g) {
    model[0] = '\0';
    put("RULESMODEL(\"rules\",{");
    for (int roll = 0; roll < g->rolls; roll++) {
        for (int i = 0; i < g->rows[roll]; i++) {
            put_row(roll, &g->row[roll][i]);
        }
    }
    put("\"\",0,\"\",\"a=0;b=0;c=0;t=t+1\"},\"values\",{\"a\",%d;\"b\",%d;\"c\",%d;\"t\",100},",
        g->start[0], g->start[1], g->start[2]);
    put("\"done\",\"%c>=%d\")", 'a' + g->goal, g->reach);
}

static int digit(int state, int counter) {
    return state >> (2 * counter) & (SIZE - 1);
}

static int carry_out(const row *it, int state, int *gain) {
    for (const then *t = it->then; t < it->then + it->thens; t++) {
        int old = digit(state, t->target), other = digit(state, t->other);
        const int value[KINDS] = {t->number, other, (old + SIZE - t->number) % SIZE,
                                  old + (old < SIZE - 1), old};
        *gain += t->kind == COUNT ? other - t->number / 3 : 0;
        state += (value[t->kind] - old) * (1 << (2 * t->target));
    }
    return state;
}

typedef struct {
    long double playing[STATES], done[STATES], tally;
} crowd;

static long double chance_of(const row *it, int state, long double rest) {
    if (it->tested != BLANK && digit(state, it->tested) >= it->below) {
        return 0;
    }
    int sixteenths = it->sixteenths + (it->bonus == BLANK ? 0 : digit(state, it->bonus));
    return it->sixteenths == BLANK           ? rest
           : it->sixteenths == HALF_THE_REST ? rest / 2
                                             : fminl(rest, sixteenths / 16.0L);
}

static void make_roll(const game *g, int roll, crowd *players) {
    long double next[STATES] = {0};
    for (int state = 0; state < STATES; state++) {
        long double rest = 1, here = players->playing[state];
        for (int i = 0; i < g->rows[roll] && here > 0; i++) {
            long double chance = chance_of(&g->row[roll][i], state, rest);
            int gain = 0;
            next[carry_out(&g->row[roll][i], state, &gain)] += here * chance;
            players->tally += here * chance * gain;
            rest -= chance;
        }
        next[state] += here * rest;
    }
    memcpy(players->playing, next, sizeof next);
}

static crowd play(const game *g, int tries, bool stops) {
    crowd players = {.tally = 100};
    players.playing[g->start[0] + SIZE * (g->start[1] + SIZE * g->start[2])] = 1;
    for (int made = 0; made <= tries; made++) {
        for (int roll = 0; made > 0 && roll < g->rolls; roll++) {
            make_roll(g, roll, &players);
        }
        for (int state = 0; stops && state < STATES; state++) {
            if (digit(state, g->goal) >= g->reach) {
                players.done[state] += players.playing[state];
                players.playing[state] = 0;
            }
        }
    }
    return players;
}

static double sum_of(const long double *shares) {
    long double sum = 0;
    for (int state = 0; state < STATES; state++) {
        sum += shares[state];
    }
    return (double)sum;
}

static double mean_of(const crowd *players, int counter) {
    long double sum = counter == TALLY ? players->tally : 0;
    for (int state = 0; counter != TALLY && state < STATES; state++) {
        sum += (players->playing[state] + players->done[state]) * digit(state, counter);
    }
    return (double)sum;
}

static char formula[sizeof model + 100];

#define ASK(...) (snprintf(formula, sizeof formula, __VA_ARGS__), formula_number(formula))

static bool agrees_after(const game *g, int tries) {
    crowd players = play(g, tries, true);
    bool ok = CHECK_ACCURATE("RULESMODEL", ASK("ODDSPROB(%d,%s)", tries, model),
                             sum_of(players.done), 1e-12) &&
              CHECK_ACCURATE("RULESMODEL", ASK("ODDSMISS(%d,%s)", tries, model),
                             sum_of(players.playing), 1e-12);
    for (int counter = 0; ok && counter <= TALLY; counter++) {
        double mean = ASK("RULESMEAN(\"%c\",%s,%d)", "abct"[counter], model, tries);
        ok = CHECK_ACCURATE("RULESMEAN", mean, mean_of(&players, counter), 1e-12);
    }
    return ok;
}

/* Only of games that are over soon. `*asked` counts them. */
static bool agrees_at_the_end(const game *g, int *asked) {
    crowd players = play(g, 150, true);
    if (sum_of(players.playing) > 1e-18) {
        return true;
    }
    ++*asked;
    int counter = check_between(0, TALLY);
    double mean = ASK("RULESMEAN(\"%c\",%s)", "abct"[counter], model);
    double want = mean_of(&players, counter), tries = ASK("ODDSEXP(%s)", model);
    snprintf(formula, sizeof formula, "ODDSSIM(400,1,%s)", model);
    const sheet_cell *sample = formula_ask(formula, SHEET_ENGLISH)->result.cells;
    return CHECK(fabs(mean - want) <= 1e-12 * want + 1e-16) && CHECK(sample != NULL) && sample &&
           CHECK(fabs(sample[0].number - tries) <= 5 * sample[1].number + 0.05);
}

/* Only of games that have settled, with a period that divides 12. */
static bool agrees_in_the_long_run(const game *g, int *asked) {
    crowd early = play(g, 120, false), late = play(g, 132, false);
    for (int state = 0; state < STATES; state++) {
        if (fabsl(early.playing[state] - late.playing[state]) > 1e-16L) {
            return true;
        }
    }
    ++*asked;
    double rate = (double)((late.tally - early.tally) / 12);
    return CHECK(fabs(ASK("RULESRATE(\"t\",%s)", model) - rate) <= 1e-12 * (fabs(rate) + 1));
}

static void random_rules_agree_with_the_contract(void) {
    int rounds = check_rounds(200), ended = 0, settled = 0;
    for (int round = 0; round < rounds; round++) {
        game g = random_game();
        write_model(&g);
        if (!agrees_after(&g, check_between(0, 12)) || !agrees_at_the_end(&g, &ended) ||
            !agrees_in_the_long_run(&g, &settled)) {
            printf("%s\n", formula);
            return;
        }
    }
    CHECK(ended > rounds / 10 && settled > rounds / 10);
}

TEST_MAIN(TEST(random_rules_agree_with_the_contract))
