#include "registry.h"

#include <string.h>

const char *const shape_names[] = {
    "single",          "rows", "steps",         "square", "companion",
    "companion-table", "list", "list-or-table", "raw",    NULL};
const char *const type_names[] = {"count", "integer", "amount", "chance", "rate",
                                  "total", "label",   "text",   "id",     NULL};
const char *const blank_names[] = {"zero", "inf", "keep", "error", NULL};
const char *const returns_names[] = {"number", "text", "table", "sentence", "model", NULL};
const char *const effect_names[] = {"model", "aim", "question", NULL};

void registry_fault(registry *all, place at, const char *format, ...) {
    text_print(&all->faults, "%s:%ld: ", at.file, at.line);
    va_list figures;
    va_start(figures, format);
    text_print_list(&all->faults, format, figures);
    va_end(figures);
    text_put(&all->faults, "\n");
}

void registry_free(registry *all) {
    arena_free(&all->memory);
    text_free(&all->faults);
    *all = (registry){0};
}

const example *next_example(const function *of, const example *after) {
    const declaration *declared = of->declared;
    size_t next = after ? (size_t)(after - declared->examples) + 1 : 0;
    for (; next < declared->example_count; next++) {
        const example *it = &declared->examples[next];
        if (!of->question || strcmp(it->question, of->question->name) == 0) {
            return it;
        }
    }
    return NULL;
}

void put_argument_names(text *to, const function *of, sheet_language language, const char *comma) {
    text_put(to, "");
    for (size_t i = 0; i < of->argument_count; i++) {
        const sheet_parameter *is = &of->arguments[i]->is;
        text_print(to, is->optional ? "%s[%s]" : "%s%s", i ? comma : "", is->name[language]);
    }
    for (size_t i = parameter_count(of) - of->repeated_count; i < parameter_count(of); i++) {
        text_print(to, "%s%s", i > of->name_count ? comma : "",
                   of->arguments[i]->is.name[language]);
    }
    if (of->repeated_count > 0) {
        text_print(to, "%s...", comma);
    }
}
