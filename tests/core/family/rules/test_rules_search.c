/* The search, on tables built from terms. Whole models are tested from their text, under sheet/. */
#include "core/family/rules/rules.h"
#include "support/check.h"

#include <math.h>

enum { MOST_ROWS = 12 };

static const rules_term *term(rules_term value) {
    rules_term *it = odds_alloc(check_job, 1, sizeof *it);
    *it = value;
    return it;
}

static const rules_term *number(double value) {
    return term((rules_term){.operation = TERM_NUMBER, .number = value});
}

static const rules_term *counter(size_t which) {
    return term((rules_term){.operation = TERM_COUNTER, .counter = which});
}

static const rules_term *both(rules_operation operation, const rules_term *a, const rules_term *b) {
    return term((rules_term){.operation = operation, .operand = {a, b}});
}

/* Each row is a roll by itself, with one assignment. Every counter starts at 0. */
typedef struct {
    rules_table table;
    rules_row row[MOST_ROWS];
    rules_assignment then[MOST_ROWS];
    size_t first_row[MOST_ROWS + 1];
    double start[MOST_ROWS];
} draft;

static void add_roll(draft *d, const rules_term *condition, const rules_term *chance, size_t target,
                     const rules_term *value) {
    size_t at = d->table.rows++;
    d->then[at] = (rules_assignment){target, value};
    d->row[at] = (rules_row){condition, chance, &d->then[at], 1};
    d->first_row[++d->table.rolls] = d->table.rows;
    d->table.counters = target < d->table.counters ? d->table.counters : target + 1;
    d->table.row = d->row;
    d->table.first_row = d->first_row;
    d->table.start = d->start;
}

static void only_live_counters_make_states(void) {
    enum { FLAG, TALLY, WINS };
    draft d = {.table.done = both(TERM_EQUAL, counter(WINS), number(3))};
    add_roll(&d, NULL, NULL, FLAG, number(0));
    add_roll(&d, NULL, number(0.25), FLAG, number(1));
    add_roll(&d, NULL, NULL, TALLY, both(TERM_ADD, counter(TALLY), counter(FLAG)));
    add_roll(&d, counter(FLAG), number(0.5), WINS, both(TERM_ADD, counter(WINS), number(1)));
    rules_search search;
    double mean = 0;
    CHECK_OK(rules_mean(&d.table, TALLY, INFINITY, check_job, &search, &mean));
    CHECK_CLOSE(mean, 6, 1e-14);
    CHECK(search.starts == 3 && search.held_count == 2);
    CHECK(search.liveness.is_tally[TALLY] && !search.liveness.is_tally[WINS]);
    CHECK(search.range[FLAG].most == 1 && search.range[WINS].most == 3);
}

/* Ten items, each rolled by itself: the start would have 1,024 moves if a try were one step. */
static void many_branches_are_parked(void) {
    enum { ITEMS = 10 };
    draft d = {.table.done = number(1)};
    for (size_t item = 0; item < ITEMS; item++) {
        add_roll(&d, NULL, number(0.25), item, number(1));
        d.table.done = both(TERM_AND, d.table.done, counter(item));
    }
    rules_search search;
    odds_model model;
    odds_tails tails = {0};
    CHECK_OK(rules_prepare(&d.table, 0, check_job, &search, &model));
    CHECK(search.starts == (1 << ITEMS) - 1 && search.states.found > search.starts);
    CHECK(search.states.chain.first[2] - search.states.chain.first[1] <= 16);
    CHECK_OK(odds_tails_at(&model, check_job, 9, &tails));
    CHECK_CLOSE(tails.done, pow(1 - pow(0.75, 9), ITEMS), 1e-12);
    double mean = 0;
    CHECK_OK(rules_mean(&d.table, ITEMS - 1, 3, check_job, &search, &mean));
    CHECK_CLOSE(mean, 1 - pow(0.75, 3), 1e-12);
}

/* Two chances of 1e-200 in one try lead to a trap, which a product of 0 would hide. */
static void a_faint_branch_is_kept(void) {
    enum { NEAR, TRAPPED, WON };
    draft d = {.table.done = both(TERM_GREATER, counter(WON), counter(TRAPPED))};
    add_roll(&d, NULL, number(1e-200), NEAR, number(1));
    add_roll(&d, counter(NEAR), number(1e-200), TRAPPED, number(1));
    add_roll(&d, NULL, NULL, WON, number(1));
    rules_search search;
    odds_model model;
    CHECK_OK(rules_prepare(&d.table, 0, check_job, &search, &model));
    CHECK(model.may_never_finish);
}

static void a_search_keeps_to_its_work(void) {
    draft d = {.table.done = both(TERM_LESS, counter(1), number(0))};
    add_roll(&d, NULL, number(0.5), 0, both(TERM_SUBTRACT, number(1), counter(0)));
    add_roll(&d, counter(0), NULL, 1, both(TERM_ADD, counter(1), number(1)));
    rules_search search;
    odds_model model;
    check_job->work_left = 1e6;
    CHECK(rules_prepare(&d.table, 0, check_job, &search, &model) == ODDS_TOO_MUCH_WORK);
    CHECK(search.is_too_large && search.starts < 10000 && rules_growing_counter(&search) == 1);
}

TEST_MAIN(TEST(only_live_counters_make_states), TEST(many_branches_are_parked),
          TEST(a_faint_branch_is_kept), TEST(a_search_keeps_to_its_work))
