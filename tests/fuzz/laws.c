#include "fuzz/laws.h"

#include "core/base/job.h"
#include "sheet/text/unicode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Twice the loosest promise, that of a long chain: each of two answers may be off by it. */
static const double SLACK = 2e-10;

/* A small table's spare work is three times the limit, and the last step may overdraw a little. */
static const double MOST_WORK = 4.25 * ODDS_WORK_LIMIT + 5e7;

static bool is_named(const law_call *call, const char *ending) {
    const char *name = call->function->name;
    size_t length = strlen(name), tail = strlen(ending);
    return length >= tail && strcmp(name + length - tail, ending) == 0;
}

/* `endings` ends with NULL. */
static bool is_one_of(const law_call *call, const char *const *endings) {
    while (*endings && !is_named(call, *endings)) {
        endings++;
    }
    return *endings != NULL;
}

static bool gives_chances(const law_call *call) {
    static const char *const endings[] = {"PROB", "EXACTLY", "ATLEAST", "ATMOST", "ANY",   "MULL",
                                          "SWAP", "RATE",    "BASE",    "PRD",    "CURVE", "ORDER",
                                          "MISS", "PLAN",    "CAST",    NULL};
    return is_one_of(call, endings) && !is_named(call, "RULESRATE");
}

/* These hand back the user's own numbers, or the user's counters. */
static bool may_be_negative(const law_call *call) {
    static const char *const endings[] = {"SPLIT",     "EVERY",     "ITEMS", "SOLVE",
                                          "RULESMEAN", "RULESRATE", NULL};
    return is_one_of(call, endings);
}

static const sheet_cell *cells_of(const sheet_result *result) {
    return result->cells ? result->cells : &result->cell;
}

static const char *law_of_cell(const law_call *call, sheet_cell cell) {
    if (cell.kind == CELL_TEXT) {
        return cell.length <= 32767 ? NULL : "text fits in a cell";
    }
    if (cell.kind != CELL_NUMBER) {
        return cell.kind == CELL_ERROR ? NULL : "no result is blank";
    }
    if (!isfinite(cell.number) || (cell.number == 0 && signbit(cell.number))) {
        return "no result is NaN, infinite or -0";
    }
    if (cell.number < 0 && !may_be_negative(call)) {
        return "no result is negative";
    }
    if (cell.number > 1 && gives_chances(call)) {
        return "a chance is within 0..1";
    }
    bool is_count = cell.number == floor(cell.number) && cell.number <= ODDS_MAX_COUNT;
    return is_count || !is_named(call, "INV") ? NULL : "INV is a count";
}

const char *law_of_result(const law_call *call, const sheet_result *result,
                          const sheet_report *report) {
    for (size_t i = 0; i < result->rows * result->columns; i++) {
        const char *broken = law_of_cell(call, cells_of(result)[i]);
        if (broken) {
            return broken;
        }
        if (cells_of(result)[i].kind == CELL_ERROR && report->cause.kind != CELL_TEXT) {
            return "every error has a sentence";
        }
    }
    if (report->peak_bytes > ODDS_MEMORY_LIMIT || !(report->work <= MOST_WORK)) {
        return "a call keeps to the limits of memory and work";
    }
    return result->rows > 0 && result->columns > 0 ? NULL : "a result has a cell";
}

static bool are_close(const law_call *call, double a, double b) {
    if (is_named(call, "SIM")) {
        return a == b;
    }
    /* A tie may fall either way, and an SD's promise depends on the mean. */
    if (is_named(call, "INV") || is_named(call, "SD") || is_named(call, "SOLVE")) {
        return true;
    }
    return fabs(a - b) <= SLACK * fmax(fmax(fabs(a), fabs(b)), 1e-290);
}

static const char *law_of_paths(const law_call *call, const sheet_result *vector) {
    sheet_result portable;
    sheet_options options = {.language = SHEET_CHINESE, .portable = true};
    sheet_evaluate(call->function, call->argument, call->count, &options, &portable);
    bool agree = portable.rows == vector->rows && portable.columns == vector->columns;
    for (size_t i = 0; agree && i < vector->rows * vector->columns; i++) {
        sheet_cell a = cells_of(vector)[i], b = cells_of(&portable)[i];
        agree = a.kind == b.kind && (a.kind != CELL_ERROR || a.error == b.error) &&
                (a.kind != CELL_NUMBER || are_close(call, a.number, b.number));
    }
    sheet_result_free(&portable);
    return agree ? NULL : "the portable path agrees with the vector path";
}

/* Asks another question of the model that an EXP call describes. `first` is PROB's or INV's own
 * argument, or NULL. */
static sheet_result ask(const law_call *mean, const char *question, const double *first) {
    char name[32];
    int family = (int)strlen(mean->function->name) - (int)strlen("EXP");
    int length = snprintf(name, sizeof name, "%.*s%s", family, mean->function->name, question);
    sheet_value arguments[SHEET_XLL_VALUES + 1] = {
        {.cell = sheet_number(first ? *first : 0), .rows = 1, .columns = 1}};
    memcpy(arguments + 1, mean->argument, mean->count * sizeof *arguments);
    sheet_result result;
    sheet_evaluate(sheet_find_function(name, (size_t)length), arguments + !first,
                   mean->count + !!first, &(sheet_options){0}, &result);
    return result;
}

/* NaN for an error, which makes every comparison below pass. */
static double ask_number(const law_call *mean, const char *question, const double *first) {
    sheet_result result = ask(mean, question, first);
    double number = result.cell.kind == CELL_NUMBER && !result.cells ? result.cell.number : NAN;
    sheet_result_free(&result);
    return number;
}

static bool ends_with_error(sheet_cell sentence, int error) {
    char ending[16];
    size_t length = (size_t)snprintf(ending, sizeof ending, "(%s)", sheet_error_name(error));
    bool same = sentence.length >= length;
    for (size_t i = 0; same && i < length; i++) {
        same = sentence.text[sentence.length - length + i] == (uint16_t)ending[i];
    }
    return same;
}

static const char *law_of_info(const law_call *call, sheet_cell mean) {
    sheet_result result = ask(call, "INFO", NULL);
    sheet_cell info = result.cell;
    bool agree = mean.kind == CELL_ERROR && info.kind == CELL_ERROR && mean.error == info.error;
    if (info.kind == CELL_TEXT) {
        agree = mean.kind == CELL_ERROR
                    ? ends_with_error(info, mean.error)
                    : !ends_with_error(info, SHEET_NUM) && !ends_with_error(info, SHEET_VALUE);
    }
    sheet_result_free(&result);
    return agree ? NULL : "EXP is an error exactly when INFO reports one";
}

/* By Cantelli's inequality, a quantile is within so many SDs of the mean. */
static const char *law_of_quantile(const law_call *call, double chance, double mean, double sd) {
    double tries = ask_number(call, "INV", &chance), fewer = tries - 1;
    if (isnan(tries)) {
        return NULL;
    }
    double spread = sd * (1 + 1e-6) + mean * 1e-6, rounding = mean * 1e-9;
    if (tries > mean + spread * sqrt(chance / (1 - chance)) + rounding ||
        tries < mean - spread * sqrt((1 - chance) / chance) - rounding) {
        return "a quantile is within reach of the mean and SD";
    }
    if (ask_number(call, "PROB", &tries) < chance * (1 - SLACK) ||
        ask_number(call, "PROB", &fewer) > chance * (1 + SLACK)) {
        return "INV inverts PROB";
    }
    return NULL;
}

static const char *law_of_family(const law_call *call, sheet_cell mean) {
    const char *broken = law_of_info(call, mean);
    if (broken || mean.kind != CELL_NUMBER) {
        return broken;
    }
    double sd = ask_number(call, "SD", NULL);
    broken = law_of_quantile(call, 0.5, mean.number, sd);
    return broken ? broken : law_of_quantile(call, 0.97, mean.number, sd);
}

static bool is_broken(sheet_cell model) {
    return model.kind != CELL_TEXT || model.text[0] == '#';
}

static bool is_same_text(sheet_cell a, sheet_cell b) {
    return a.kind == CELL_TEXT && b.kind == CELL_TEXT && a.length == b.length &&
           memcmp(a.text, b.text, a.length * sizeof *a.text) == 0;
}

/* A constructor's text can be read back, and its questions keep the laws in turn. */
static const char *law_of_model(const law_call *call, sheet_cell model) {
    law_call mean = {sheet_find_function("ODDSEXP", strlen("ODDSEXP")),
                     {{.cell = model, .rows = 1, .columns = 1}},
                     1};
    sheet_result again = {0};
    bool reads_back = true;
    if (!is_broken(model) && call->function->names > 0) {
        sheet_report report;
        sheet_evaluate(call->function, mean.argument, 1, &(sheet_options){.report = &report},
                       &again);
        reads_back = is_same_text(model, again.cell) || report.work > ODDS_WORK_LIMIT / 4;
        sheet_report_free(&report);
    }
    sheet_result_free(&again);
    return reads_back ? law_broken_by(&mean) : "a model's text reads back as itself";
}

const char *law_broken_by(const law_call *call) {
    sheet_result result;
    sheet_report report;
    sheet_options options = {.report = &report};
    sheet_evaluate(call->function, call->argument, call->count, &options, &result);
    const char *broken = law_of_result(call, &result, &report);
    broken = broken ? broken : law_of_paths(call, &result);
    bool has_what_if = false;
    for (size_t i = 0; i < call->count && i < call->function->arguments; i++) {
        has_what_if |= sheet_parameter_at(call->function, i)->shape == SHAPE_SINGLE &&
                       call->argument[i].rows * call->argument[i].columns != 1;
    }
    if (!broken && is_named(call, "EXP") && !has_what_if) {
        broken = law_of_family(call, result.cell);
    }
    if (!broken && call->function->returns == RETURNS_MODEL) {
        broken = law_of_model(call, result.cell);
    }
    sheet_result_free(&result);
    sheet_report_free(&report);
    return broken;
}

static void print_cell(FILE *to, sheet_cell cell, bool in_array) {
    enum { MOST_UNITS = 2000 };
    char text[3 * MOST_UNITS + 1];
    if (cell.kind == CELL_NUMBER) {
        snprintf(text, sizeof text, "%.15g", cell.number);
        fprintf(to, "%.*g", strtod(text, NULL) == cell.number ? 15 : 17, cell.number);
    } else if (cell.kind == CELL_TEXT) {
        sheet_utf16_to_utf8(cell.text, cell.length < MOST_UNITS ? cell.length : MOST_UNITS, text);
        fprintf(to, "\"%s\"", text);
    } else {
        fputs(cell.kind == CELL_ERROR ? sheet_error_name(cell.error) : in_array ? "\"\"" : "", to);
    }
}

static void print_range(FILE *to, const sheet_value *range) {
    enum { MOST_CELLS = 1000 };
    size_t count = range->rows * range->columns;
    for (size_t i = 0; i < count && i < MOST_CELLS; i++) {
        fputs(i == 0 ? "{" : i % range->columns ? "," : ";", to);
        print_cell(to, sheet_cell_at(range, i / range->columns, i % range->columns), true);
    }
    fprintf(to, count > MOST_CELLS ? " and so on: %zu by %zu}" : "}", range->rows, range->columns);
}

void law_print_call(FILE *to, const law_call *call) {
    fprintf(to, "%s(", call->function->name);
    for (size_t i = 0; i < call->count; i++) {
        fputs(i > 0 ? "," : "", to);
        if (call->argument[i].read) {
            print_range(to, &call->argument[i]);
        } else {
            print_cell(to, call->argument[i].cell, false);
        }
    }
    fputs(")\n", to);
}

void law_enforce(const law_call *call) {
    if (getenv("LOOTODDS_SHOW_CALLS")) {
        law_print_call(stderr, call);
    }
    const char *broken = law_broken_by(call);
    if (broken) {
        fprintf(stderr, "\nA law is broken: %s\n", broken);
        law_print_call(stderr, call);
        abort();
    }
}
