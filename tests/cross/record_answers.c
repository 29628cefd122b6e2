/* Writes this build's answers to some files of cases, as one such file for other platforms:
 *
 *     record_answers en|zh CASES.tsv...
 *
 * Only sentences change with the language, so `zh` keeps only the rows that ask for one. */
#include "sheet/cases.h"
#include "sheet/formula/evaluate.h"

#include <stdlib.h>
#include <string.h>

/* A formula that this build cannot read gets no answer, which nothing matches. */
static void record(const case_row *row, sheet_language language) {
    formula_answer answer;
    formula_evaluate(row->formula, strlen(row->formula), &(sheet_options){.language = language},
                     &answer);
    printf("%s\t", row->formula);
    case_print(stdout, &answer.result);
    printf("\n");
    formula_answer_free(&answer);
}

int main(int argc, char **argv) {
    case_list list = {0};
    bool sound = argc > 2;
    for (int i = 2; i < argc; i++) {
        sound &= cases_load(&list, argv[i]);
    }
    bool chinese = sound && strcmp(argv[1], "zh") == 0;
    printf("formula\texpected\n");
    for (size_t i = 0; i < list.count; i++) {
        if (!chinese || strstr(list.rows[i].formula, "INFO(")) {
            record(&list.rows[i], chinese ? SHEET_CHINESE : SHEET_ENGLISH);
        }
    }
    cases_free(&list);
    return sound && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
