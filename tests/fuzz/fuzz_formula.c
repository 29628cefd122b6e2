/* The parser of the command line and of models' texts, seeded with the cases. What parses is then
 * held to the laws. A call among the arguments is given as its text, as a stranger's workbook would
 * hold a model. */
#include "fuzz/fuzzer.h"
#include "fuzz/laws.h"
#include "sheet/formula/evaluate.h"
#include "sheet/text/unicode.h"

#include <string.h>

/* `units` has room for the formula. */
static bool read_call(const formula_term *root, uint16_t *units, law_call *call) {
    call->function = root->name ? sheet_find_function(root->name, root->name_length) : NULL;
    for (const formula_term *it = root->arguments; call->function && it; it = it->next) {
        const sheet_function *inner =
            it->name ? sheet_find_function(it->name, it->name_length) : NULL;
        if ((it->name && (!inner || inner->returns != RETURNS_MODEL)) ||
            call->count == SHEET_XLL_VALUES) {
            return false;
        }
        sheet_value *value = &call->argument[call->count++];
        *value = sheet_result_as_value(&it->constant);
        if (it->name) {
            value->cell = sheet_text(units, sheet_utf8_to_utf16(it->name, it->length, units));
            units += value->cell.length;
        }
    }
    return call->function != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *formula = calloc(size + 1, 1);
    uint16_t *units = calloc(size + 1, sizeof *units);
    REQUIRE(formula && units);
    memcpy(formula, data, size);
    formula_tree tree;
    law_call call = {0};
    formula_fault fault = formula_parse(formula, size, &tree);
    if (fault.problem == FORMULA_OK && read_call(tree.terms, units, &call)) {
        law_enforce(&call);
    } else {
        formula_answer answer;
        formula_evaluate(formula, size, &(sheet_options){0}, &answer);
        fault = answer.fault;
        formula_answer_free(&answer);
    }
    REQUIRE(fault.problem < FORMULA_PROBLEMS && fault.at + fault.length <= size);
    formula_tree_free(&tree);
    free(units);
    free(formula);
    return 0;
}
