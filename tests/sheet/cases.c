#include "sheet/cases.h"

#include "sheet/formula/spell.h"
#include "sheet/formula/syntax.h"
#include "sheet/text/unicode.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The next line without its ending, to be freed; NULL at the end of the file. */
static char *read_line(FILE *file) {
    char *line = NULL;
    size_t length = 0;
    for (char piece[1024]; fgets(piece, sizeof piece, file);) {
        size_t more = strcspn(piece, "\r\n");
        char *longer = realloc(line, length + more + 1);
        if (!longer) {
            abort();
        }
        line = longer;
        memcpy(line + length, piece, more);
        length += more;
        line[length] = '\0';
        if (strchr(piece, '\n')) {
            break;
        }
    }
    return line;
}

/* Takes over `line`. */
static bool add_row(case_list *list, const char *path, unsigned number, char *line) {
    char *tab = strchr(line, '\t');
    case_row *rows = tab ? realloc(list->rows, (list->count + 1) * sizeof *rows) : NULL;
    if (!rows) {
        printf("%s:%u: expected a formula, a tab and a value\n", path, number);
        free(line);
        return false;
    }
    *tab = '\0';
    tab[1 + strcspn(tab + 1, "\t")] = '\0';
    list->rows = rows;
    list->rows[list->count++] = (case_row){path, number, line, tab + 1};
    return true;
}

bool cases_load(case_list *list, const char *path) {
    static const char header[] = "formula\texpected";
    size_t before = list->count;
    FILE *file = fopen(path, "rb");
    char *line = file ? read_line(file) : NULL;
    bool sound = line && strncmp(line, header, strlen(header)) == 0;
    free(line);
    for (unsigned number = 2; sound && (line = read_line(file)) != NULL; number++) {
        if (*line) {
            sound = add_row(list, path, number, line);
        } else {
            free(line);
        }
    }
    if (file) {
        fclose(file);
    }
    if (!sound || list->count == before) {
        printf("%s: not a file of cases, with a header and at least one row\n", path);
    }
    return sound && list->count > before;
}

void cases_free(case_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->rows[i].formula);
    }
    free(list->rows);
    *list = (case_list){0};
}

static bool asks(const char *formula, const char *question) {
    size_t end = strcspn(formula, "("), length = strlen(question);
    for (size_t i = 0; i < length; i++) {
        if (end < length || toupper((unsigned char)formula[end - length + i]) != question[i]) {
            return false;
        }
    }
    return true;
}

static double tolerance(const char *formula) {
    if (asks(formula, "SIM") || asks(formula, "INV")) {
        return 0;
    }
    if (asks(formula, "SOLVE")) {
        return 1e-9;
    }
    return asks(formula, "SD") ? 1e-10 : 1e-12;
}

static bool contains(sheet_cell whole, sheet_cell part) {
    for (size_t at = 0; at + part.length <= whole.length; at++) {
        if (part.length == 0 ||
            memcmp(whole.text + at, part.text, part.length * sizeof *part.text) == 0) {
            return true;
        }
    }
    return false;
}

static bool cell_matches(sheet_cell got, sheet_cell want, double bound, bool in_part) {
    if (got.kind != want.kind) {
        return false;
    }
    if (want.kind == CELL_TEXT) {
        return (in_part || got.length == want.length) && contains(got, want);
    }
    if (want.kind == CELL_ERROR) {
        return got.error == want.error;
    }
    /* Excel would show a negative zero. */
    return fabs(got.number - want.number) <= bound * fabs(want.number) &&
           !signbit(got.number) == !signbit(want.number);
}

static sheet_result as_array(const sheet_result *result, sheet_cell *lone) {
    *lone = result->cell;
    return result->cells ? *result : (sheet_result){.cells = lone, .rows = 1, .columns = 1};
}

bool case_matches(const char *formula, const sheet_result *got, const char *expected) {
    bool in_part = *expected == '~';
    expected += in_part;
    formula_tree tree;
    bool same =
        formula_parse(expected, strlen(expected), &tree).problem == FORMULA_OK && !tree.terms->name;
    if (same) {
        sheet_cell lone[2];
        sheet_result have = as_array(got, &lone[0]);
        sheet_result want = as_array(&tree.terms->constant, &lone[1]);
        same = have.rows == want.rows && have.columns == want.columns;
        for (size_t i = 0; same && i < want.rows * want.columns; i++) {
            same = cell_matches(have.cells[i], want.cells[i], tolerance(formula), in_part);
        }
    }
    formula_tree_free(&tree);
    return same;
}

static void print_text(FILE *to, sheet_cell cell) {
    char *utf8 = malloc(3 * (size_t)cell.length + 1);
    if (!utf8) {
        abort();
    }
    sheet_utf16_to_utf8(cell.text, cell.length, utf8);
    fputc('"', to);
    for (const char *at = utf8; *at; at++) {
        fprintf(to, *at == '"' ? "\"%c" : "%c", *at);
    }
    fputc('"', to);
    free(utf8);
}

static void print_cell(FILE *to, sheet_cell cell) {
    if (cell.kind == CELL_NUMBER) {
        formula_digits number = formula_spell_number(cell.number);
        fputs(number.text, to);
    } else if (cell.kind == CELL_TEXT) {
        print_text(to, cell);
    } else if (cell.kind == CELL_ERROR) {
        fputs(sheet_error_name(cell.error), to);
    }
}

void case_print(FILE *to, const sheet_result *result) {
    if (!result->cells) {
        print_cell(to, result->cell);
        return;
    }
    for (size_t i = 0; i < result->rows * result->columns; i++) {
        fputc(i == 0 ? '{' : i % result->columns == 0 ? ';' : ',', to);
        print_cell(to, result->cells[i]);
    }
    fputc('}', to);
}
