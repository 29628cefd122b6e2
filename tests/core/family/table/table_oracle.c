#include "core/family/table/table_oracle.h"

#include "support/check.h"

#include <math.h>

static void add_row(table_sample *s, size_t entry, bool is_table, double weight, int min, int max) {
    s->row[s->set.rows++] = (table_row){entry, is_table, weight, min, max};
}

static void end_roll(table_sample *s, size_t first, double nothing) {
    double whole = nothing;
    for (size_t r = first; r < s->set.rows; r++) {
        whole += s->row[r].chance;
    }
    for (size_t r = first; r < s->set.rows; r++) {
        s->row[r].chance /= whole;
    }
    s->roll[s->set.rolls++] = (table_roll){first, s->set.rows, nothing / whole};
}

static void draw_roll(table_sample *s, size_t table, size_t alike) {
    size_t first = s->set.rows;
    double nothing = check_between(0, 2) ? check_corner_chance() : 0;
    double weight = check_corner_chance();
    int way = alike > 0 ? check_between(0, 2) : 0, least = check_between(0, 1);
    for (size_t item = 0; way > 0 && item < alike; item++) {
        add_row(s, item, false, weight, least, 1);
        if (way == 2) {
            end_roll(s, s->set.rows - 1, nothing);
        }
    }
    for (int rows = check_between(1, 5); way < 2 && rows > 0; rows--) {
        bool is_table = table > 0 && check_between(0, 2) == 0;
        int entry = is_table ? check_between(0, (int)table - 1)
                             : check_between((int)alike, (int)s->set.items - 1);
        int min = check_between(0, 1) ? 1 : check_between(0, 2);
        add_row(s, (size_t)entry, is_table, check_corner_chance(), min,
                check_between(0, 1) ? min : check_between(min, 4));
    }
    if (way < 2) {
        end_roll(s, first, nothing);
    }
}

void table_draw_sample(table_sample *out, size_t items, size_t alike) {
    out->set = (table_set){out->row, out->roll, out->first_roll, .items = items};
    out->first_roll[0] = 0;
    for (int tables = check_between(1, SAMPLE_TABLES); tables > 0; tables--) {
        for (int rolls = check_between(1, 3); rolls > 0; rolls--) {
            draw_roll(out, out->set.tables, alike);
        }
        out->first_roll[++out->set.tables] = out->set.rolls;
    }
}

enum { MOST_STATES = 2048 };

/* A state has a digit for each item, from 0 to its cap. */
typedef struct {
    const table_set *set;
    int cap[SAMPLE_ITEMS], states;
} space;

typedef struct {
    long double of[MOST_STATES];
} listing;

static int joined(const space *s, int a, int b) {
    int sum = 0, place = 1;
    for (size_t item = 0; item < s->set->items; item++) {
        int base = s->cap[item] + 1, units = a % base + b % base;
        sum += place * (units < base ? units : base - 1);
        a /= base, b /= base, place *= base;
    }
    return sum;
}

static void join(const space *s, listing *all, const listing *more) {
    listing sum = {{0}};
    for (int a = 0; a < s->states; a++) {
        for (int b = 0; b < s->states && all->of[a] > 0; b++) {
            if (more->of[b] > 0) {
                sum.of[joined(s, a, b)] += all->of[a] * more->of[b];
            }
        }
    }
    *all = sum;
}

static void list_row(const space *s, const table_row *row, const listing *of_table, listing *out) {
    listing unit = {{0}}, all = {{1}};
    int place = 1;
    for (size_t item = 0; !row->is_table && item < row->entry; item++) {
        place *= s->cap[item] + 1;
    }
    unit.of[!row->is_table && s->cap[row->entry] > 0 ? place : 0] = 1;
    for (int count = 0; count <= (int)row->max; count++) {
        for (int i = 0; i < s->states && count >= (int)row->min; i++) {
            out->of[i] += all.of[i] * row->chance / (row->max - row->min + 1);
        }
        if (count < (int)row->max) {
            join(s, &all, row->is_table ? &of_table[row->entry] : &unit);
        }
    }
}

static listing list_try(const space *s) {
    static listing of_table[SAMPLE_TABLES];
    const table_set *set = s->set;
    for (size_t table = 0; table < set->tables; table++) {
        of_table[table] = (listing){{1}};
        for (size_t i = set->first_roll[table]; i < set->first_roll[table + 1]; i++) {
            listing roll = {{set->roll[i].nothing}};
            for (size_t r = set->roll[i].first; r < set->roll[i].end; r++) {
                list_row(s, &set->row[r], of_table, &roll);
            }
            join(s, &of_table[table], &roll);
        }
    }
    return of_table[set->tables - 1];
}

/* No sample gives more than 3 rolls of 4, three tables deep: 1,728 units. */
void table_oracle_item(const table_set *set, size_t item, double *chance, double *mean) {
    space s = {.set = set, .states = MOST_STATES};
    s.cap[item] = MOST_STATES - 1;
    listing gives = list_try(&s);
    long double any = 0, units = 0;
    for (int count = 1; count < s.states; count++) {
        any += gives.of[count];
        units += count * gives.of[count];
    }
    *chance = (double)any;
    *mean = (double)units;
}

static bool is_done(const space *s, size_t to_finish, int state) {
    size_t finished = 0;
    for (size_t item = 0; item < s->set->items; state /= s->cap[item++] + 1) {
        finished += s->cap[item] > 0 && state % (s->cap[item] + 1) == s->cap[item];
    }
    return finished >= to_finish;
}

static odds_moments find_moments(const space *s, const listing *gives, size_t to_finish) {
    listing mean = {{0}}, square = {{0}};
    for (int state = s->states; state-- > 0;) {
        long double leave = 0, first = 0, second = 0, all = 0;
        for (int gain = 0; gain < s->states && !is_done(s, to_finish, state); gain++) {
            int next = gives->of[gain] > 0 ? joined(s, state, gain) : state;
            all += gives->of[gain];
            if (next != state) {
                leave += gives->of[gain];
                first += gives->of[gain] * mean.of[next];
                second += gives->of[gain] * square.of[next];
            }
        }
        if (all > 0) {
            mean.of[state] = (all + first) / leave;
            square.of[state] = ((2 * mean.of[state] - 1) * all + second) / leave;
        }
    }
    return (odds_moments){(double)mean.of[0],
                          (double)sqrtl(fmaxl(square.of[0] - mean.of[0] * mean.of[0], 0))};
}

void table_oracle_goal(const table_set *set, table_goal goal, odds_moments *moments, int tries,
                       odds_tails *tails) {
    space s = {.set = set, .states = 1};
    for (size_t item = 0; item < set->items; item++) {
        s.cap[item] = (int)goal.missing[item];
        s.states *= s.cap[item] + 1;
    }
    listing gives = list_try(&s), held = {{1}};
    *moments = find_moments(&s, &gives, goal.to_finish);
    for (int made = 0; made < tries; made++) {
        join(&s, &held, &gives);
    }
    long double done = 0, pending = 0;
    for (int state = 0; state < s.states; state++) {
        *(is_done(&s, goal.to_finish, state) ? &done : &pending) += held.of[state];
    }
    *tails = (odds_tails){(double)done, (double)pending};
}
