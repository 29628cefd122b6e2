/* The command line's parser, seeded with the cases. What parses is then held to the laws. */
#include "fuzz/fuzzer.h"
#include "fuzz/laws.h"
#include "sheet/formula/evaluate.h"

#include <string.h>

/* A call of constants, as most cases are. */
static bool read_call(const formula_term *root, law_call *call) {
    call->function = root->name ? sheet_find_function(root->name, root->name_length) : NULL;
    for (const formula_term *it = root->arguments; call->function && it; it = it->next) {
        if (it->name || call->count == call->function->arguments) {
            return false;
        }
        call->argument[call->count++] = sheet_result_as_value(&it->constant);
    }
    return call->function != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *formula = calloc(size + 1, 1);
    REQUIRE(formula);
    memcpy(formula, data, size);
    formula_tree tree;
    law_call call = {0};
    formula_fault fault = formula_parse(formula, size, &tree);
    if (fault.problem == FORMULA_OK && read_call(tree.terms, &call)) {
        law_enforce(&call);
    } else {
        formula_answer answer;
        formula_evaluate(formula, size, &(sheet_options){0}, &answer);
        fault = answer.fault;
        formula_answer_free(&answer);
    }
    REQUIRE(fault.problem < FORMULA_PROBLEMS && fault.at + fault.length <= size);
    formula_tree_free(&tree);
    free(formula);
    return 0;
}
