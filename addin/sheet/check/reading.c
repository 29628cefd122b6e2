#include "sheet/check/reading.h"

#include "sheet/check/traps.h"
#include "sheet/dispatch.h"

#include <string.h>

/* The answer of a what-if table that is asked about. */
typedef struct {
    bool is_chosen; /* else it is the first, or the first in error */
    size_t row, column;
} table_entry;

typedef struct {
    check_visitor visitor; /* first, since its address comes back */
    check_text *to;
    const check_workbook *book;
    const check_formula *formula;
    const check_term *root;
    bool has_spoken;
} reader;

typedef struct {
    sheet_result result;
    sheet_report report;
} answer;

static answer ask(const check_workbook *book, const sheet_function *function,
                  const sheet_value *arguments, size_t count) {
    answer out;
    sheet_options options = {.language = book->language, .report = &out.report};
    sheet_evaluate(function, arguments, count, &options, &out.result);
    return out;
}

static void free_answer(answer *given) {
    sheet_result_free(&given->result);
    sheet_report_free(&given->report);
}

static sheet_span span_of(sheet_cell cell) {
    return cell.kind == CELL_TEXT ? (sheet_span){cell.text, cell.length} : (sheet_span){0};
}

/* The cell in question, if the call is the whole formula. */
static table_entry entry_of(const reader *it, const check_call *call) {
    check_place cell = it->formula->place, first = it->formula->area.first;
    return check_meaning(it->root) == call->term
               ? (table_entry){true, (size_t)(cell.row - first.row),
                               (size_t)(cell.column - first.column)}
               : (table_entry){0};
}

/* The arguments behind one answer of a what-if table. */
static void narrow(const check_call *call, table_entry entry, sheet_value *out) {
    const sheet_function *function = call->term->function;
    for (size_t i = 0; i < call->count; i++) {
        const sheet_value *value = &call->arguments[i];
        out[i] = *value;
        if (check_makes_what_ifs(function) && value->rows * value->columns > 1 &&
            check_parameter_of(function, i)->shape == SHAPE_SINGLE) {
            sheet_cell cell = sheet_cell_at(value, entry.row < value->rows ? entry.row : 0,
                                            entry.column < value->columns ? entry.column : 0);
            out[i] = (sheet_value){.cell = cell, .rows = 1, .columns = 1};
        }
    }
}

/* The whole call comes first, since it may be refused as a whole. */
static answer ask_entry(const check_workbook *book, const check_call *call, table_entry entry) {
    const sheet_function *function = call->term->function;
    answer whole = ask(book, function, call->arguments, call->count);
    if (!whole.result.cells || !entry.is_chosen || !check_makes_what_ifs(function)) {
        return whole;
    }
    free_answer(&whole);
    sheet_value narrowed[SHEET_MAX_VALUES];
    narrow(call, entry, narrowed);
    return ask(book, function, narrowed, call->count);
}

static bool gives_error(const sheet_result *result, int error) {
    const sheet_cell *cells = result->cells ? result->cells : &result->cell;
    for (size_t i = 0; i < result->rows * result->columns; i++) {
        if (cells[i].kind == CELL_ERROR && cells[i].error == error) {
            return true;
        }
    }
    return false;
}

static void say_failure(check_visitor *visitor, const check_call *call) {
    reader *it = (reader *)visitor;
    if (it->has_spoken) {
        return;
    }
    answer given = ask_entry(it->book, call, entry_of(it, call));
    it->has_spoken = gives_error(&given.result, it->formula->shown.error);
    if (it->has_spoken) {
        sheet_span cause = span_of(given.report.cause);
        CHECK_SAY(it->to, it->book, MSG_CHECK_LABELLED, {.utf8 = call->term->function->name},
                  {.text = &cause});
    }
    free_answer(&given);
}

check_visits check_say_failure(check_text *to, check_workbook *book, const check_formula *formula,
                               const check_term *root) {
    reader it = {{check_is_our_call, say_failure, NULL}, to, book, formula, root, false};
    return check_visit_calls(book, formula, root, &it.visitor);
}

static void say_value(check_text *to, const check_workbook *book, const sheet_value *value) {
    if (value->read) {
        CHECK_SAY(to, book, MSG_CHECK_TABLE, CHECK_FIGURE(value->rows),
                  CHECK_FIGURE(value->columns));
    } else {
        check_put_filling(to, book, (check_filling){.cell = &value->cell});
    }
}

/* Those with a place of their own go by their names. */
static void say_arguments(check_text *to, const check_workbook *book, const check_call *call,
                          const sheet_value *values) {
    const sheet_function *function = call->term->function;
    for (size_t i = 0; i < call->count; i++) {
        if (!values[i].read && values[i].cell.kind == CELL_EMPTY) {
            continue;
        }
        check_put_message(to, book, to->length > 0 ? MSG_CHECK_COMMA : MSG_CHECK_GIVEN, NULL);
        if (i < function->arguments) {
            check_put_filling(to, book,
                              (check_filling){.parameter = sheet_parameter_at(function, i)});
            check_put_message(to, book, MSG_CHECK_EQUALS, NULL);
        }
        say_value(to, book, &values[i]);
    }
    if (to->length > 0) {
        check_put_message(to, book, MSG_FULL_STOP, NULL);
    }
}

/* Gives `info` the call's arguments, slot by slot. False if it would lack one that it needs, or
 * would pass over one that is more than the question. */
static bool hand_over(const sheet_function *function, const sheet_value *values, size_t count,
                      const sheet_function *info, sheet_value *out) {
    size_t handed = 0;
    for (size_t to = 0; to < info->arguments; to++) {
        size_t from = 0;
        while (from < function->arguments && function->slot[from] != info->slot[to]) {
            from++;
        }
        if (from == function->arguments && !sheet_parameter_at(info, to)->optional) {
            return false;
        }
        handed += from < function->arguments;
        bool is_given = from < function->arguments && from < count;
        out[to] = is_given ? values[from] : (sheet_value){.rows = 1, .columns = 1};
    }
    size_t questions = 0;
    for (size_t i = 0; i < function->arguments; i++) {
        const sheet_parameter *parameter = sheet_parameter_at(function, i);
        questions += parameter->changes == CHANGES_QUESTION ||
                     strcmp(parameter->name[SHEET_ENGLISH], "tries") == 0;
    }
    return handed > 0 && handed + questions >= function->arguments;
}

static const sheet_function *model_info(void) {
    return sheet_find_function("ODDSINFO", strlen("ODDSINFO"));
}

/* The sentence of the function's own registry file, or that of the model that it is asked about. */
static answer ask_info(const check_workbook *book, const sheet_function *function,
                       const sheet_value *values, size_t count) {
    for (size_t i = 0; i < count && i < function->arguments; i++) {
        if (function->slot[i] == COMMON_MODEL) {
            return ask(book, model_info(), &values[i], 1);
        }
    }
    sheet_value handed[SHEET_MAX_ARGUMENTS];
    for (size_t i = 0; i < sheet_function_count; i++) {
        const sheet_function *info = &sheet_functions[i];
        if (info->returns == RETURNS_SENTENCE && info->pool == function->pool &&
            hand_over(function, values, count, info, handed)) {
            return ask(book, info, handed, info->arguments);
        }
    }
    return (answer){.result = {.rows = 1, .columns = 1}};
}

static void say_line(check_text *to, sheet_cell sentence) {
    check_put_utf8(to, sentence.kind == CELL_TEXT ? "\n" : "");
    check_put(to, span_of(sentence));
}

static void say_outcome(check_text *to, const check_workbook *book, const check_call *call,
                        const sheet_value *values, const answer *given) {
    const sheet_function *function = call->term->function;
    if (given->report.cause.kind == CELL_TEXT) {
        say_line(to, given->report.cause);
        return;
    }
    sheet_value result = sheet_result_as_value(&given->result);
    answer info = function->returns == RETURNS_MODEL
                      ? ask(book, model_info(), &result, 1)
                      : ask_info(book, function, values, call->count);
    say_line(to, info.result.cell);
    free_answer(&info);
}

static void say_reading(check_visitor *visitor, const check_call *call) {
    const reader *it = (reader *)visitor;
    table_entry entry = entry_of(it, call);
    sheet_value values[SHEET_MAX_VALUES];
    narrow(call, entry, values);
    answer given = ask_entry(it->book, call, entry);
    bool is_refused = !given.result.cells && given.result.cell.kind == CELL_ERROR;

    check_text arguments = {0};
    say_arguments(&arguments, it->book, call,
                  entry.is_chosen && !is_refused ? values : call->arguments);
    sheet_span said = check_span_of(&arguments);
    check_put_break(it->to);
    CHECK_SAY(it->to, it->book, MSG_CHECK_LABELLED, {.utf8 = call->term->function->name},
              {.text = &said});
    check_text_free(&arguments);

    say_outcome(it->to, it->book, call, values, &given);
    free_answer(&given);
}

check_visits check_say_readings(check_text *to, check_workbook *book, const check_formula *formula,
                                const check_term *root) {
    reader it = {{check_is_our_call, say_reading, NULL}, to, book, formula, root, false};
    return check_visit_calls(book, formula, root, &it.visitor);
}
