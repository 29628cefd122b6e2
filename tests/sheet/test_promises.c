/* Saved workbooks and programs hold the names and the arguments in tests/promises. */
#include "sheet/cases.h"
#include "sheet/formula.h"
#include "sheet/model/names.h"
#include "sheet/text/unicode.h"

#include <string.h>

enum { LONGEST_LINE = 400 };

/* A program that calls the UNO service passes every argument, so none may be added. */
static void every_function_has_just_its_promised_arguments(void) {
    FILE *file = fopen(SOURCE_DIR "/tests/promises/functions.txt", "r");
    bool *is_listed = odds_alloc(check_job, sheet_function_count, sizeof *is_listed);
    for (char line[LONGEST_LINE]; file && fgets(line, sizeof line, file);) {
        line[strcspn(line, "\r\n")] = '\0';
        const sheet_function *function = sheet_find_function(line, strcspn(line, "("));
        if (CHECK(function && strcmp(function->signature, line) == 0)) {
            is_listed[function - sheet_functions] = true;
        } else {
            printf("\nThis promise is broken: %s\n", line);
        }
    }
    CHECK(file && fclose(file) == 0);
    for (size_t i = 0; i < sheet_function_count; i++) {
        if (!CHECK(is_listed[i])) {
            printf("\nAdd to tests/promises/functions.txt: %s\n", sheet_functions[i].signature);
        }
    }
}

static size_t slot_named(const sheet_function *function, const char *name) {
    uint16_t units[LONGEST_LINE];
    return sheet_find_name(function,
                           sheet_text(units, sheet_utf8_to_utf16(name, strlen(name), units)));
}

/* A line is a function, a name, and its other spellings, parted by tabs. */
static void every_name_keeps_its_promised_spellings(void) {
    FILE *file = fopen(SOURCE_DIR "/tests/promises/names.tsv", "r");
    sheet_slots *listed = odds_alloc(check_job, sheet_function_count, sizeof *listed);
    for (char line[LONGEST_LINE]; file && fgets(line, sizeof line, file);) {
        const sheet_function *function = sheet_find_function(line, strcspn(line, "\t"));
        const char *name = strtok(line, "\t") ? strtok(NULL, "\t\r\n") : NULL;
        size_t slot = function && name ? slot_named(function, name) : SHEET_NONE;
        for (; slot != SHEET_NONE && name; name = strtok(NULL, "\t\r\n")) {
            slot = slot_named(function, name) == slot ? slot : SHEET_NONE;
        }
        if (!CHECK(slot != SHEET_NONE) || slot == SHEET_NONE) {
            printf("\nA promised name of %s is lost\n", line);
        } else {
            listed[function - sheet_functions] |= (sheet_slots)1 << slot;
        }
    }
    CHECK(file && fclose(file) == 0);
    for (const sheet_function *it = sheet_functions; it < sheet_functions + sheet_function_count;
         it++) {
        for (size_t place = it->arguments; place < sheet_parameter_count(it); place++) {
            const sheet_parameter *parameter = sheet_parameter_at(it, place);
            if (!CHECK(sheet_has_slot(listed[it - sheet_functions], it->slot[place]))) {
                printf("\nAdd to tests/promises/names.tsv: %s\t%s\t%s%s%s\n", it->name,
                       parameter->name[SHEET_ENGLISH], parameter->name[SHEET_CHINESE],
                       parameter->other_name ? "\t" : "",
                       parameter->other_name ? parameter->other_name : "");
            }
        }
    }
}

static void frozen_model_texts_keep_their_answers(void) {
    case_list frozen = {0};
    CHECK(cases_load(&frozen, SOURCE_DIR "/tests/promises/models.tsv"));
    for (size_t i = 0; i < frozen.count; i++) {
        CHECK_FORMULA(frozen.rows[i].formula, frozen.rows[i].expected);
    }
    for (const sheet_function *it = sheet_functions; it < sheet_functions + sheet_function_count;
         it++) {
        bool is_frozen = it->returns != RETURNS_MODEL;
        for (size_t i = 0; i < frozen.count && !is_frozen; i++) {
            is_frozen = strstr(frozen.rows[i].formula, it->name) != NULL;
        }
        if (!CHECK(is_frozen)) {
            printf("\nAdd a text of %s to tests/promises/models.tsv\n", it->name);
        }
    }
    cases_free(&frozen);
}

TEST_MAIN(TEST(every_function_has_just_its_promised_arguments),
          TEST(every_name_keeps_its_promised_spellings),
          TEST(frozen_model_texts_keep_their_answers))
