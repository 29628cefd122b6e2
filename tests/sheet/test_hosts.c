/* The options that only some hosts set: stopping a call, and trimming a whole column. */
#include "sheet/all_cases.h"
#include "sheet/formula.h"

#include <string.h>

enum { GRID_ROWS = 1 << 20, GRID_COLUMNS = 1 << 14 };

static bool was_asked;

static bool stop_at_once(double work) {
    was_asked = work > 0;
    return true;
}

/* False once the formula ends before that much work. */
static bool is_stopped_after(const char *formula, double work) {
    sheet_options options = {
        .portable = !check_job->avx2, .should_stop = stop_at_once, .first_poll = work};
    formula_answer answer;
    was_asked = false;
    formula_evaluate(formula, strlen(formula), &options, &answer);
    const sheet_result *got = &answer.result;
    if (was_asked &&
        !CHECK(!got->cells && got->cell.kind == CELL_ERROR && got->cell.error == SHEET_NA)) {
        printf("\n%.200s, stopped after %g\n", formula, work);
    }
    formula_answer_free(&answer);
    return was_asked;
}

/* Each method meets a refusal that its own look at the work left did not foresee. */
static void a_call_that_is_stopped_anywhere_is_not_available(void) {
    const case_list *list = all_cases();
    double most = 1e5 * check_rounds(1);
    size_t stops = 0;
    for (const case_row *row = list->rows; row < list->rows + list->count; row++) {
        double work = check_log_uniform(1, 8);
        for (; work < most && is_stopped_after(row->formula, work); work *= 4) {
            stops++;
        }
    }
    CHECK(stops > list->count);
}

/* Its first cells, by rows, hold 0.5. */
static sheet_cell read_filled(const sheet_value *range, size_t row, size_t column) {
    size_t filled = *(const size_t *)range->source;
    return row * range->columns + column < filled ? sheet_number(0.5)
                                                  : (sheet_cell){.kind = CELL_EMPTY};
}

static sheet_value range_of(size_t rows, size_t columns, const size_t *filled) {
    return (sheet_value){.read = read_filled, .source = filled, .rows = rows, .columns = columns};
}

static bool curve_has_shape(sheet_value tries, sheet_value rate, bool spills, size_t rows,
                            size_t columns) {
    sheet_result result;
    sheet_evaluate(sheet_find_function("DROPPROB", strlen("DROPPROB")),
                   (sheet_value[]){tries, rate}, 2, &(sheet_options){.spills = spills}, &result);
    bool has_it = result.cells && result.rows == rows && result.columns == columns;
    sheet_result_free(&result);
    return has_it;
}

static const size_t NONE = 0, ONE = 1, THREE = 3, FIVE = 5;
static const sheet_value HALF = {
    .cell = {.kind = CELL_NUMBER, .number = 0.5}, .rows = 1, .columns = 1};

static void whole_columns_and_rows_end_with_the_longest_data(void) {
    sheet_value three = range_of(GRID_ROWS, 1, &THREE), five = range_of(GRID_ROWS, 1, &FIVE);
    CHECK(curve_has_shape(three, HALF, true, 3, 1));
    CHECK(curve_has_shape(three, five, true, 5, 1) && curve_has_shape(five, three, true, 5, 1));
    CHECK(curve_has_shape(three, range_of(1, GRID_COLUMNS, &FIVE), true, 3, 5));
    CHECK(curve_has_shape(range_of(GRID_ROWS - 1, 2, &FIVE), HALF, true, 3, 2));
    CHECK(curve_has_shape(range_of(1 << 16, 1, &FIVE), HALF, true, 5, 1));
}

static void two_rows_stay_so_that_no_array_formula_repeats_one(void) {
    CHECK(curve_has_shape(range_of(GRID_ROWS, 1, &ONE), HALF, true, 2, 1));
    CHECK(curve_has_shape(range_of(GRID_ROWS, 1, &NONE), HALF, true, 2, 1));
}

static void a_chosen_range_or_a_host_that_does_not_spill_keeps_its_blanks(void) {
    CHECK(curve_has_shape(range_of(100, 1, &THREE), HALF, true, 100, 1));
    CHECK(curve_has_shape(range_of(1 << 16, 1, &THREE), HALF, false, 1 << 16, 1));
}

TEST_MAIN(TEST(a_call_that_is_stopped_anywhere_is_not_available),
          TEST(whole_columns_and_rows_end_with_the_longest_data),
          TEST(two_rows_stay_so_that_no_array_formula_repeats_one),
          TEST(a_chosen_range_or_a_host_that_does_not_spill_keeps_its_blanks))
