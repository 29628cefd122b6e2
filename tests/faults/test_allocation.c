/* Fails each allocation of each case in turn. The linker sends the allocator's calls here. */
#include "sheet/all_cases.h"
#include "sheet/formula/evaluate.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

/* A case is left out where failing all its allocations would take more counted work than this. */
#ifdef __SANITIZE_ADDRESS__
static const double MOST_WORK = 2e6;
#else
static const double MOST_WORK = 1e7;
#endif

static long made, live, doomed = -1;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *old, size_t size);
void __wrap_free(void *block);

static void *counted(void *block) {
    live += block != NULL;
    return block;
}

void *__wrap_malloc(size_t size) {
    return made++ == doomed ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return made++ == doomed ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *old, size_t size) {
    return !old ? __wrap_malloc(size) : made++ == doomed ? NULL : __real_realloc(old, size);
}

void __wrap_free(void *block) {
    live -= block != NULL;
    __real_free(block);
}

static void evaluate(const char *formula, long failing, formula_answer *answer) {
    made = 0;
    doomed = failing;
    formula_evaluate(formula, strlen(formula), &(sheet_options){.portable = !check_job->avx2},
                     answer);
    doomed = -1;
}

static bool is_same_text(sheet_cell a, sheet_cell b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length * sizeof *a.text) == 0;
}

static bool is_error(sheet_cell cell) {
    bool is_broken_model = cell.kind == CELL_TEXT && cell.length > 4 &&
                           memcmp(cell.text, u"#NUM!", 5 * sizeof *cell.text) == 0;
    return cell.kind == CELL_ERROR || is_broken_model;
}

/* Each cell is an error, or else what it should be. Only INFO's wording may change. */
static bool is_error_or_right(const char *formula, const sheet_result *got,
                              const sheet_result *want) {
    if (!got->cells && is_error(got->cell)) {
        return true;
    }
    bool right = got->rows == want->rows && got->columns == want->columns;
    for (size_t i = 0; right && i < got->rows * got->columns; i++) {
        sheet_cell a = got->cells ? got->cells[i] : got->cell;
        sheet_cell b = want->cells ? want->cells[i] : want->cell;
        right = a.kind == CELL_ERROR ||
                (a.kind == b.kind && a.kind == CELL_NUMBER &&
                 fabs(a.number - b.number) <= 1e-10 * fabs(b.number)) ||
                (a.kind == b.kind && a.kind == CELL_TEXT &&
                 (strstr(formula, "INFO(") || is_same_text(a, b)));
    }
    return right;
}

/* Returns how many allocations it failed. */
static long fail_in_turn(const char *formula, const formula_answer *sound, long allocations) {
    for (long failing = 0; failing < allocations; failing++) {
        long live_before = live;
        formula_answer answer;
        evaluate(formula, failing, &answer);
        bool right = answer.fault.problem == FORMULA_NO_MEMORY ||
                     is_error_or_right(formula, &answer.result, &sound->result);
        formula_answer_free(&answer);
        if (!CHECK(right) || !CHECK(live == live_before)) {
            printf("\n%.200s, with allocation %ld failing\n", formula, failing);
            return failing;
        }
    }
    return allocations;
}

static void a_failed_allocation_is_an_error_and_leaks_nothing(void) {
    const case_list *list = all_cases();
    long failed = 0;
    size_t tried = 0;
    for (const case_row *row = list->rows; row < list->rows + list->count; row++) {
        formula_answer sound;
        evaluate(row->formula, -1, &sound);
        if (sound.report.work * (double)made <= MOST_WORK * check_rounds(1)) {
            failed += fail_in_turn(row->formula, &sound, made);
            tried++;
        }
        formula_answer_free(&sound);
    }
    printf("\nfailed %ld allocations in %zu of %zu cases\n", failed, tried, list->count);
    CHECK(tried > list->count * 3 / 4 && failed > 3 * (long)tried);
}

TEST_MAIN(TEST(a_failed_allocation_is_an_error_and_leaks_nothing))
