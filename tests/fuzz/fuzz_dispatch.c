/* Any function with any cells. Most bytes choose a value that suits the argument, biased to
 * corners, since arbitrary ones would seldom get past the reader. */
#include "fuzz/fuzzer.h"
#include "fuzz/laws.h"
#include "sheet/text/unicode.h"

#include <string.h>

#define PICK(in, array) ((array)[next(in) % (sizeof(array) / sizeof *(array))])

enum { MOST_CELLS = 144, LONGEST_NAME = 40, MOST_PARTS = 3 };

typedef struct {
    const uint8_t *at, *end;
    size_t rows; /* of the first list */
} input;

static unsigned next(input *in) {
    return in->at < in->end ? *in->at++ : 0;
}

static sheet_cell odd_cell(input *in) {
    static const double numbers[] = {
        -0.0,   -1,    2.5,    1e300, 1.7e308, 5e-324, 1e-320,
        1e-300, 1e-17, 0x1p53, 1e15,  1e9,     46000,  2.9999999999999996};
    static const uint16_t *const texts[] = {
        u"",      u" ",     u"sum",    u"rate",    u"int32",  u"n/a",       u"20%",
        u"1/128", u"1,500", u"３０％", u"exactly", u"atmost", u"1:50|2:30", u"\xD800"};
    static const int errors[] = {SHEET_NA, SHEET_DIV0, SHEET_NULL};
    unsigned kind = next(in) % 8;
    if (kind < 3) {
        return sheet_number(PICK(in, numbers));
    }
    if (kind < 5) {
        const uint16_t *text = PICK(in, texts);
        size_t length = 0;
        while (text[length]) {
            length++;
        }
        return sheet_text(text, length);
    }
    if (kind == 5) {
        uint64_t bits = 0;
        for (int i = 0; i < 8; i++) {
            bits = bits << 8 | next(in);
        }
        double number;
        memcpy(&number, &bits, sizeof number);
        return sheet_number(number);
    }
    return kind == 6 ? (sheet_cell){.kind = CELL_EMPTY} : sheet_error(PICK(in, errors));
}

static sheet_cell any_cell(input *in, sheet_type type) {
    static const double chances[] = {
        0.1,      0.05,      0.2,  0.25, 0.5,   0.01,  0.006, 0,      1,   1. / 3, 0.99,
        1 - 1e-9, 1 - 1e-15, 1e-4, 1e-9, 1e-12, 1e-30, 0.125, 0.0625, 0.3, 0.9,    1e-160};
    static const double counts[] = {1, 2, 0, 3, 1, 4, 5, 7, 10, 12, 40, 60, 90, 100, 1000, 1e6};
    unsigned choice = next(in);
    if (choice >= 240 || type == TYPE_TEXT) {
        return odd_cell(in);
    }
    if (type == TYPE_TOTAL) {
        return choice < 120 ? sheet_text(u"sum", 3) : sheet_number(choice < 200 ? 1 : 100);
    }
    bool is_chance = type == TYPE_RATE || type == TYPE_CHANCE;
    if (choice >= 200) {
        return sheet_number(next(in) / (is_chance ? 255.0 : 1));
    }
    return sheet_number(is_chance ? chances[choice % (sizeof chances / sizeof *chances)]
                                  : counts[choice % (sizeof counts / sizeof *counts)]);
}

/* A range longer than its cells repeats them. */
static sheet_cell read_cell(const sheet_value *range, size_t row, size_t column) {
    const sheet_cell *cells = range->source;
    return cells[(row * range->columns + column) % MOST_CELLS];
}

/* 0 by 0 is a lone cell. */
static void choose_shape(input *in, sheet_shape shape, sheet_value *value) {
    static const size_t lengths[] = {2, 3, 3, 4, 5, 6, 1, 8, 12, 2, 3, 4, 40, 300};
    unsigned choice = next(in);
    if (choice >= 245) {
        value->rows = PICK(in, lengths);
        value->columns = next(in) % 4 + 1;
    } else if (shape == SHAPE_ROWS || shape == SHAPE_STEPS || shape == SHAPE_SQUARE) {
        value->rows = in->rows = PICK(in, lengths);
        value->columns = shape == SHAPE_SQUARE ? in->rows : 1;
    } else if (shape != SHAPE_SINGLE && choice >= 80) {
        bool has_own_length = shape == SHAPE_LIST || shape == SHAPE_LIST_OR_TABLE;
        bool is_table = shape == SHAPE_COMPANION_TABLE || shape == SHAPE_LIST_OR_TABLE;
        value->rows = has_own_length ? choice % 3 + 1 : in->rows;
        value->columns = is_table && choice >= 160 ? 3 : 1;
    }
}

static sheet_value any_value(input *in, const sheet_parameter *parameter, sheet_cell *cells) {
    if (parameter->optional && next(in) < 128) {
        return (sheet_value){.rows = 1, .columns = 1};
    }
    sheet_value value = {.read = read_cell, .source = cells};
    choose_shape(in, parameter->shape, &value);
    if (value.rows == 0) {
        return (sheet_value){.cell = any_cell(in, parameter->type), .rows = 1, .columns = 1};
    }
    for (size_t i = 0; i < value.rows * value.columns && i < MOST_CELLS; i++) {
        cells[i] = any_cell(in, parameter->type);
    }
    return value;
}

/* What a call's values point to. */
typedef struct {
    law_call call;
    sheet_cell cells[SHEET_XLL_VALUES][MOST_CELLS];
    uint16_t names[SHEET_XLL_VALUES][LONGEST_NAME];
    sheet_result models[SHEET_XLL_VALUES];
} made_call;

enum { MOST_DEPTH = 3 };

static void make_call(input *in, const sheet_function *function, int depth, made_call *out);

static void free_models(made_call *made) {
    for (size_t i = 0; i < made->call.count; i++) {
        sheet_result_free(&made->models[i]);
    }
}

static sheet_value any_model(input *in, int depth, sheet_result *model) {
    static made_call inner[MOST_DEPTH];
    size_t choice = next(in);
    while (sheet_functions[choice % sheet_function_count].returns != RETURNS_MODEL) {
        choice++;
    }
    const law_call *call = &inner[depth].call;
    make_call(in, &sheet_functions[choice % sheet_function_count], depth + 1, &inner[depth]);
    sheet_evaluate(call->function, call->argument, call->count, &(sheet_options){0}, model);
    free_models(&inner[depth]);
    return sheet_result_as_value(model);
}

static bool takes_model(const sheet_parameter *parameter) {
    const char *name = parameter->name[SHEET_ENGLISH];
    return strcmp(name, "model") == 0 || strcmp(name, "outer") == 0 || strcmp(name, "inner") == 0;
}

static void add_value(input *in, const sheet_parameter *parameter, int depth, made_call *out) {
    static const sheet_parameter amount = {.type = TYPE_COUNT};
    size_t at = out->call.count++;
    bool is_amount =
        takes_model(parameter) || strcmp(parameter->name[SHEET_ENGLISH], "budget") == 0;
    out->models[at] = (sheet_result){0};
    out->call.argument[at] = takes_model(parameter) && depth < MOST_DEPTH && next(in) < 224
                                 ? any_model(in, depth, &out->models[at])
                                 : any_value(in, is_amount ? &amount : parameter, out->cells[at]);
}

static void add_name(input *in, const sheet_parameter *parameter, int depth, made_call *out) {
    const char *name = parameter->name[SHEET_ENGLISH];
    size_t at = out->call.count++;
    out->models[at] = (sheet_result){0};
    out->call.argument[at] = (sheet_value){
        .cell = sheet_text(out->names[at], sheet_utf8_to_utf16(name, strlen(name), out->names[at])),
        .rows = 1,
        .columns = 1};
    add_value(in, parameter, depth, out);
}

static void make_call(input *in, const sheet_function *function, int depth, made_call *out) {
    out->call.function = function;
    out->call.count = 0;
    for (size_t place = 0; place < function->arguments; place++) {
        add_value(in, sheet_parameter_at(function, place), depth, out);
    }
    for (size_t place = function->arguments; place < sheet_parameter_count(function); place++) {
        const sheet_parameter *parameter = sheet_parameter_at(function, place);
        bool is_wanted =
            !parameter->optional && !sheet_has_slot(function->either, function->slot[place]);
        if ((is_wanted || next(in) >= 128) && out->call.count + 2 <= SHEET_XLL_VALUES) {
            add_name(in, parameter, depth, out);
        }
    }
    size_t more = function->names > 0 ? 0 : function->repeated * (next(in) % MOST_PARTS + 1);
    while (more-- > 0) {
        add_value(in, sheet_parameter_of_value(function, out->call.count), depth, out);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static made_call made;
    input in = {data, data + size, 1};
    make_call(&in, &sheet_functions[next(&in) % sheet_function_count], 0, &made);
    law_enforce(&made.call);
    free_models(&made);
    return 0;
}
