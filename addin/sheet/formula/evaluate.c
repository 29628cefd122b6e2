#include "sheet/formula/evaluate.h"

/* Finds a wrong name before any time is spent on the calls inside it. */
static formula_fault check_calls(const formula_term *call, const char *formula) {
    const sheet_function *function = sheet_find_function(call->name, call->name_length);
    formula_fault fault = {FORMULA_UNKNOWN_FUNCTION, (size_t)(call->name - formula),
                           call->name_length};
    if (!function) {
        return fault;
    }
    size_t count = 0;
    for (const formula_term *it = call->arguments; it; it = it->next) {
        if (++count > sheet_most_values(function)) {
            fault.problem = FORMULA_TOO_MANY_ARGUMENTS;
            return fault;
        }
        formula_fault inner = it->name ? check_calls(it, formula) : (formula_fault){0};
        if (inner.problem != FORMULA_OK) {
            return inner;
        }
    }
    return (formula_fault){0};
}

bool formula_result_has_error(const sheet_result *result) {
    if (!result->cells) {
        return result->cell.kind == CELL_ERROR;
    }
    for (size_t i = 0; i < result->rows * result->columns; i++) {
        if (result->cells[i].kind == CELL_ERROR) {
            return true;
        }
    }
    return false;
}

typedef struct {
    sheet_options options;
    bool has_failed; /* the report names the cause, and outer calls only pass its error on */
} evaluation;

static void evaluate_call(evaluation *state, const formula_term *call, sheet_result *result) {
    sheet_result inner[SHEET_MAX_VALUES];
    sheet_value arguments[SHEET_MAX_VALUES];
    size_t count = 0, calls = 0;
    for (const formula_term *it = call->arguments; it; it = it->next) {
        if (it->name) {
            evaluate_call(state, it, &inner[calls]);
        }
        arguments[count++] = sheet_result_as_value(it->name ? &inner[calls++] : &it->constant);
    }
    if (state->has_failed) {
        state->options.report = NULL;
    } else {
        sheet_report_free(state->options.report);
    }
    sheet_evaluate(sheet_find_function(call->name, call->name_length), arguments, count,
                   &state->options, result);
    state->has_failed |= formula_result_has_error(result);
    while (calls > 0) {
        sheet_result_free(&inner[--calls]);
    }
}

static void evaluate_term(const formula_term *call, const char *formula,
                          const sheet_options *options, formula_answer *answer) {
    answer->fault = check_calls(call, formula);
    if (answer->fault.problem == FORMULA_OK) {
        evaluation state = {.options = *options};
        state.options.report = &answer->report;
        evaluate_call(&state, call, &answer->result);
    }
}

void formula_evaluate(const char *formula, size_t length, const sheet_options *options,
                      formula_answer *answer) {
    formula_tree tree;
    *answer = (formula_answer){.fault = formula_parse(formula, length, &tree)};
    if (answer->fault.problem == FORMULA_OK && !tree.terms->name) {
        answer->fault.problem = FORMULA_NOT_A_CALL;
    } else if (answer->fault.problem == FORMULA_OK) {
        evaluate_term(tree.terms, formula, options, answer);
    }
    formula_tree_free(&tree);
}

sheet_value formula_value_of(const formula_term *term, const sheet_options *options,
                             formula_answer *answer) {
    *answer =
        (formula_answer){.result = {.cell = sheet_error(SHEET_NAME), .rows = 1, .columns = 1}};
    if (term->name) {
        evaluate_term(term, term->name, options, answer);
    }
    return sheet_result_as_value(term->name ? &answer->result : &term->constant);
}

void formula_answer_free(formula_answer *answer) {
    sheet_result_free(&answer->result);
    sheet_report_free(&answer->report);
}
