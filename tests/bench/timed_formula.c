#include "bench/timed_formula.h"

#include "bench/harness.h"
#include "sheet/formula/evaluate.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const sheet_function *function;
    sheet_value argument[SHEET_MAX_VALUES];
    formula_answer inner[SHEET_MAX_VALUES];
    size_t count;
    sheet_options options;
} ready_call;

static _Noreturn void give_up(const char *why, const char *formula) {
    fprintf(stderr, "%s: %.100s\n", why, formula);
    exit(EXIT_FAILURE);
}

static char *new_text(size_t bytes) {
    char *text = malloc(bytes);
    if (!text) {
        give_up("out of memory", "");
    }
    return text;
}

static double make_call(void *input) {
    const ready_call *call = input;
    sheet_result result;
    sheet_evaluate(call->function, call->argument, call->count, &call->options, &result);
    bool failed = formula_result_has_error(&result);
    sheet_result_free(&result);
    return failed;
}

static bench_timing time_call(const formula_term *root, const char *formula) {
    ready_call call = {.function = sheet_find_function(root->name, root->name_length)};
    for (const formula_term *it = root->arguments; it; it = it->next) {
        if (call.count == SHEET_MAX_VALUES) {
            give_up("too many arguments", formula);
        }
        call.argument[call.count] = formula_value_of(it, &call.options, &call.inner[call.count]);
        call.count++;
    }
    sheet_report report;
    call.options.report = &report;
    if (!call.function || make_call(&call) != 0) {
        give_up("no answer", formula);
    }
    call.options.report = NULL;
    bench_timing timing = {bench_seconds(make_call, &call), (double)report.peak_bytes, report.work};
    sheet_report_free(&report);
    while (call.count > 0) {
        formula_answer_free(&call.inner[--call.count]);
    }
    return timing;
}

bench_timing bench_formula(const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *formula = new_text(length + 1);
    va_start(values, format);
    vsnprintf(formula, length + 1, format, values);
    va_end(values);

    formula_tree tree;
    if (formula_parse(formula, length, &tree).problem != FORMULA_OK || !tree.terms->name) {
        give_up("not a call", formula);
    }
    bench_timing timing = time_call(tree.terms, formula);
    formula_tree_free(&tree);
    free(formula);
    return timing;
}

char *bench_list(int count, double (*entry)(int index, int count)) {
    enum { ENTRY_BYTES = 32 };
    char *list = new_text(((size_t)count + 1) * ENTRY_BYTES), *end = list;
    for (int i = 0; i < count; i++) {
        end += snprintf(end, ENTRY_BYTES, "%c%.17g", i ? ';' : '{', entry(i, count));
    }
    snprintf(end, ENTRY_BYTES, "}");
    return list;
}
