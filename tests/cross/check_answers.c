/* Checks files of cases against this build, for a platform where CUnit is not at hand:
 *
 *     check_answers CASES.tsv... */
#include "sheet/cases.h"
#include "sheet/formula/evaluate.h"

#include <stdlib.h>
#include <string.h>

static bool holds(const case_row *row) {
    formula_answer answer;
    formula_evaluate(row->formula, strlen(row->formula), &(sheet_options){0}, &answer);
    bool matches = answer.fault.problem == FORMULA_OK &&
                   case_matches(row->formula, &answer.result, row->expected);
    if (!matches) {
        printf("%s:%u: %.200s\n  expected %s\n  got      ", row->file, row->line, row->formula,
               row->expected);
        case_print(stdout, &answer.result);
        printf("\n");
    }
    formula_answer_free(&answer);
    return matches;
}

int main(int argc, char **argv) {
    case_list list = {0};
    bool sound = argc > 1;
    for (int i = 1; i < argc; i++) {
        sound &= cases_load(&list, argv[i]);
    }
    size_t passed = 0;
    for (size_t i = 0; i < list.count; i++) {
        passed += holds(&list.rows[i]);
    }
    printf("%zu of %zu rows pass\n", passed, list.count);
    sound &= passed == list.count;
    cases_free(&list);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
