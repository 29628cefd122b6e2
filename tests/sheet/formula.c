#include "sheet/formula.h"

#include "sheet/cases.h"
#include "sheet/text/unicode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static formula_answer latest;
static char *latest_text;

const formula_answer *formula_ask(const char *formula, sheet_language language) {
    formula_answer_free(&latest);
    sheet_options options = {.language = language, .portable = !check_job->avx2};
    formula_evaluate(formula, strlen(formula), &options, &latest);
    if (!CHECK(latest.fault.problem == FORMULA_OK)) {
        printf("\n%.200s\n  %s at \"%.30s\"\n", formula,
               latest.fault.problem == FORMULA_UNKNOWN_FUNCTION ? "unknown function" : "malformed",
               formula + latest.fault.at);
    }
    return &latest;
}

static const char *as_utf8(sheet_cell cell) {
    if (cell.kind != CELL_TEXT) {
        return "";
    }
    free(latest_text);
    latest_text = malloc(3 * (size_t)cell.length + 1);
    if (!latest_text) {
        abort();
    }
    sheet_utf16_to_utf8(cell.text, cell.length, latest_text);
    return latest_text;
}

double formula_number(const char *formula) {
    const sheet_result *result = &formula_ask(formula, SHEET_ENGLISH)->result;
    return !result->cells && result->cell.kind == CELL_NUMBER ? result->cell.number : NAN;
}

const char *formula_text(const char *formula, sheet_language language) {
    const sheet_result *result = &formula_ask(formula, language)->result;
    return result->cells ? "" : as_utf8(result->cell);
}

const char *formula_cause(const char *formula, sheet_language language) {
    return as_utf8(formula_ask(formula, language)->report.cause);
}

static bool report(bool held, const char *formula, const char *expected, const char *file,
                   unsigned line) {
    if (!held && latest.fault.problem == FORMULA_OK) {
        printf("\n%s:%u: %.200s\n  expected %s\n  got      ", file, line, formula, expected);
        case_print(stdout, &latest.result);
        printf("  %s\n", as_utf8(latest.report.cause));
    }
    return check_true(held, expected, file, line);
}

bool check_formula(const char *formula, const char *expected, const char *file, unsigned line) {
    const sheet_result *result = &formula_ask(formula, SHEET_ENGLISH)->result;
    return report(case_matches(formula, result, expected), formula, expected, file, line);
}

bool check_cause(const char *formula, const char *part, const char *file, unsigned line) {
    bool is_said = strstr(formula_cause(formula, SHEET_ENGLISH), part) != NULL;
    return report(is_said && formula_result_has_error(&latest.result), formula, part, file, line);
}
