/* Models in the sheet: that they say what the one-cell functions say, and what their text is. */
#include "sheet/all_cases.h"
#include "sheet/formula.h"

#include <math.h>
#include <string.h>

enum { TEXT_BYTES = 200000, NUMBERS_THAT_FIT = 3000 };

static char formula[TEXT_BYTES];
#define SPELL(...) (snprintf(formula, sizeof formula, __VA_ARGS__), formula)

static const char *const QUESTIONS[] = {"EXP", "SD", "PROB", "INV", "SIM"};
static const size_t OWN_ARGUMENTS[] = {0, 0, 1, 1, 2};

static const sheet_function *function_named(const char *stem, size_t length, const char *ending) {
    char name[64];
    return sheet_find_function(
        name, (size_t)snprintf(name, sizeof name, "%.*s%s", (int)length, stem, ending));
}

static sheet_value name_of(const sheet_parameter *parameter, uint16_t *room) {
    const char *name = parameter->name[SHEET_ENGLISH];
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++) {
        room[i] = (uint16_t)name[i];
    }
    return (sheet_value){.cell = sheet_text(room, length), .rows = 1, .columns = 1};
}

/* The one-cell call's own arguments, and then its others as a model. False for a what-if table over
 * those, which no one model can say, and for a list too long for a model's text. */
static bool ask_as_model(const sheet_function *function, size_t question, const sheet_value *values,
                         size_t count, sheet_result *result) {
    size_t own = OWN_ARGUMENTS[question], pairs = 0;
    sheet_value named[2 * SHEET_MAX_ARGUMENTS],
        asked[3] = {{.rows = 1, .columns = 1}, {.rows = 1, .columns = 1}};
    uint16_t names[SHEET_MAX_ARGUMENTS][32];
    for (size_t place = 0; place < count; place++) {
        const sheet_parameter *parameter = sheet_parameter_at(function, place);
        if (place < own) {
            asked[place] = values[place];
        } else if (values[place].rows * values[place].columns >
                   (parameter->shape == SHAPE_SINGLE ? 1 : NUMBERS_THAT_FIT)) {
            return false;
        } else {
            named[pairs++] = name_of(parameter, names[place]);
            named[pairs++] = values[place];
        }
    }
    sheet_options options = {.portable = !check_job->avx2};
    sheet_result model;
    size_t stem = strlen(function->name) - strlen(QUESTIONS[question]);
    sheet_evaluate(function_named(function->name, stem, "MODEL"), named, pairs, &options, &model);
    asked[own] = sheet_result_as_value(&model);
    sheet_evaluate(function_named("ODDS", 4, QUESTIONS[question]), asked, own + 1, &options,
                   result);
    sheet_result_free(&model);
    return true;
}

static size_t question_of(const sheet_function *function) {
    size_t question = 0, length = strlen(function->name);
    while (question < 5 && strcmp(function->name + length - strlen(QUESTIONS[question]),
                                  QUESTIONS[question]) != 0) {
        question++;
    }
    return question;
}

/* Returns whether the case could be said as a model. */
static bool check_as_model(const case_row *row) {
    formula_tree tree;
    formula_answer inner[SHEET_MAX_ARGUMENTS + 1];
    sheet_value values[SHEET_MAX_ARGUMENTS + 1];
    size_t count = 0;
    formula_parse(row->formula, strlen(row->formula), &tree);
    const sheet_function *function = sheet_find_function(tree.terms->name, tree.terms->name_length);
    bool fits = function && function->family && function->returns != RETURNS_MODEL &&
                question_of(function) < 5;
    for (const formula_term *it = tree.terms->arguments; fits && it; it = it->next, count++) {
        values[count] = formula_value_of(it, &(sheet_options){0}, &inner[count]);
        fits = count < function->arguments;
    }
    sheet_result result = {0};
    fits = fits && ask_as_model(function, question_of(function), values, count, &result);

    /* A model that cannot be read spoils each cell of a table, and not the table as one. */
    sheet_result first = {
        .cell = result.cells ? result.cells[0] : result.cell, .rows = 1, .columns = 1};
    if (fits && !CHECK(case_matches(row->formula, row->expected[0] == '#' ? &first : &result,
                                    row->expected))) {
        printf("\n%s:%u: as a model, %.200s gave ", row->file, row->line, row->formula);
        case_print(stdout, &result);
    }
    sheet_result_free(&result);
    while (count > 0) {
        formula_answer_free(&inner[--count]);
    }
    formula_tree_free(&tree);
    return fits;
}

static void every_one_cell_case_gives_the_same_through_a_model(void) {
    size_t asked = 0;
    for (size_t i = 0; i < all_cases()->count; i++) {
        asked += check_as_model(&all_cases()->rows[i]);
    }
    CHECK(asked > 500);
}

static char *repeated(const char *piece, int times) {
    static char text[TEXT_BYTES / 2];
    size_t length = strlen(piece);
    for (int i = 0; i < times; i++) {
        memcpy(text + (size_t)i * length, piece, length + 1);
    }
    return text;
}

static void numbers_read_back_exactly(void) {
    for (int round = 0; round < check_rounds(300); round++) {
        double amount =
            round % 2 ? check_log_uniform(1e-300, 1e300) : check_between(1, 9999) / 100.0 / 100;
        CHECK(formula_number(SPELL("ODDSEXP(ODDSSUM(%.17g))", amount)) == amount);
    }
}

static void three_thousand_numbers_fit_and_many_more_do_not(void) {
    double one_rate = 1.234e-5, harmonic = 0;
    for (int kinds = 3000; kinds > 0; kinds--) {
        harmonic += 1.0 / kinds;
    }
    CHECK_CLOSE(formula_number(SPELL("ODDSEXP(COUPONMODEL(\"rates\",{\"rate\"%s}))",
                                     repeated(",1.234E-05", 3000))),
                harmonic / one_rate, 1e-12);
    CHECK_CLOSE(formula_number(SPELL("ODDSEXP(COUPONMODEL(\"rates\",{\"rate\"%s}))",
                                     repeated(",1.234E-05,\"\"", 3000))),
                harmonic / one_rate, 1e-12);
    CHECK_CAUSE(SPELL("ODDSEXP(COUPONMODEL(\"rates\",{\"rate\"%s}))", repeated(",1.234E-05", 4200)),
                "32767");
    CHECK_FORMULA(formula, "#NUM!");
}

static void a_constructor_takes_24_pairs(void) {
    CHECK_FORMULA(SPELL("ODDSEXP(DROPMODEL(%s\"rate\",0.25))", repeated("\"rate\",0.5,", 31)), "4");
}

/* Gives a model to a constructor again and again, as a column of cells would. */
static sheet_result nest(const char *name, bool doubles, int times, double *work) {
    sheet_result model = {0};
    formula_answer first;
    const char *coin = "DROPMODEL(\"rate\",0.5)";
    formula_evaluate(coin, strlen(coin), &(sheet_options){0}, &first);
    for (int i = 0; i < times; i++) {
        sheet_result next;
        sheet_report report;
        sheet_value values[2] = {sheet_result_as_value(i ? &model : &first.result),
                                 sheet_result_as_value(i && doubles ? &model : &first.result)};
        sheet_evaluate(sheet_find_function(name, strlen(name)), values, 2,
                       &(sheet_options){.report = &report}, &next);
        *work = fmax(*work, report.work);
        sheet_report_free(&report);
        sheet_result_free(&model);
        model = next;
    }
    formula_answer_free(&first);
    return model;
}

static bool answers(const char *name, double first, sheet_result model, const char *expected,
                    double *work) {
    const sheet_function *function = sheet_find_function(name, strlen(name));
    sheet_value values[2] = {{.cell = sheet_number(first), .rows = 1, .columns = 1},
                             sheet_result_as_value(&model)};
    sheet_result result;
    sheet_report report;
    sheet_evaluate(function, values + 2 - function->arguments, function->arguments,
                   &(sheet_options){.report = &report}, &result);
    bool same = case_matches(name, &result, expected);
    *work = fmax(*work, report.work);
    sheet_report_free(&report);
    sheet_result_free(&result);
    sheet_result_free(&model);
    return same;
}

static void a_model_nested_to_blow_up_is_a_prompt_error(void) {
    double work = 0;
    CHECK(answers("ODDSEXP", 0, nest("ODDSSUM", false, 63, &work), "128", &work));
    CHECK(answers("ODDSEXP", 0, nest("ODDSSUM", false, 64, &work), "#NUM!", &work));
    CHECK(answers("ODDSEXP", 0, nest("ODDSSUM", true, 20, &work), "#NUM!", &work));
    CHECK(answers("ODDSEXP", 0, nest("ODDSEACH", true, 5, &work), "4294967296", &work));
    CHECK(answers("ODDSINV", 0.5, nest("ODDSEACH", true, 9, &work), "#NUM!", &work));
    CHECK(answers("ODDSINV", 0.5, nest("ODDSEACH", false, 40, &work), "#NUM!", &work));
    CHECK(answers("ODDSPROB", 20000, nest("ODDSEACH", false, 60, &work), "#NUM!", &work));
    CHECK(work < ODDS_WORK_LIMIT / 50);
}

static void a_simulation_plays_the_parts(void) {
    static const char *const models[] = {
        "ODDSSUM(DROPMODEL(\"rate\",0.1),PITYMODEL(\"base\",2%,\"hard\",20),3)",
        "ODDSEACH(COUPONMODEL(\"rates\",{0.2,0.3,0.5}),UPGRADEMODEL(\"success\",{0.5,0.5},\"cost\","
        "{2,7}))",
        "ODDSALL(PACKMODEL(\"kinds\",5),LOOTMODEL(\"rates\",{0.1,0.2}),9)",
        "ODDSANY(CHAINMODEL(\"moves\",{0,0.1,0.1;0,0,0;0,0,0},\"goal\",1),DROPMODEL(\"rate\",0.05),"
        "DROPMODEL(\"rate\",0))",
        "MERGEMODEL(\"success\",{0.8,0.6},\"inputs\",3,\"kept\",1,\"fee\",{0.5,5})"};
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        double mean = formula_number(SPELL("ODDSEXP(%s)", models[i])),
               sd = formula_number(SPELL("ODDSSD(%s)", models[i]));
        const sheet_cell *row =
            formula_ask(SPELL("ODDSSIM(10000,1,%s)", models[i]), SHEET_ENGLISH)->result.cells;
        if (!CHECK(row && fabs(row[0].number - mean) < 5 * sd / 100 &&
                   fabs(100 * row[1].number / sd - 1) < 0.1)) {
            printf("\n%s\n", formula);
        }
    }
}

static void the_text_is_the_same_in_each_language_and_a_cause_is_not(void) {
    const char *call = "DROPMODEL(\"所需个数\",3,\"掉率\",0.05)",
               *text = "DROPMODEL(\"rate\",0.05,\"need\",3)";
    CHECK(strcmp(formula_text(call, SHEET_CHINESE), text) == 0 &&
          strcmp(formula_text(call, SHEET_ENGLISH), text) == 0);
    CHECK(strstr(formula_text("PITYMODEL(\"硬保低\",1)", SHEET_CHINESE),
                 "#VALUE! PITYMODEL 没有名称“硬保低”，最接近的是“硬保底”"));
}

TEST_MAIN(TEST(every_one_cell_case_gives_the_same_through_a_model), TEST(numbers_read_back_exactly),
          TEST(three_thousand_numbers_fit_and_many_more_do_not), TEST(a_constructor_takes_24_pairs),
          TEST(a_model_nested_to_blow_up_is_a_prompt_error), TEST(a_simulation_plays_the_parts),
          TEST(the_text_is_the_same_in_each_language_and_a_cause_is_not))
