#include "cli/show.h"
#include "cli/terminal.h"
#include "sheet/formula/spell.h"
#include "sheet/text/unicode.h"

#include <string.h>

enum { PIECE = 256, LONGEST_QUOTE = 60 };

static const sheet_words problems[FORMULA_PROBLEMS] = {
    [FORMULA_ENDS_EARLY] = {"The formula ends too soon. Is a bracket missing?",
                            "公式不完整，是不是少了括号？"},
    [FORMULA_UNEXPECTED] = {"Unexpected here. A formula takes constants, %, a/b, {arrays} and "
                            "calls, with commas between arguments, and no other arithmetic.",
                            "这里无法识别。公式只支持常量、%、a/b、{数组} 和函数调用，"
                            "参数之间用逗号，不支持其他运算。"},
    [FORMULA_FULL_WIDTH] = {"This mark is full-width or curly. Type its plain form.",
                            "这是全角字符，请切换到英文输入，改用半角。"},
    [FORMULA_UNCLOSED_TEXT] = {"This text has no closing quotation mark.",
                               "这段文本缺少结尾的引号。"},
    [FORMULA_NOT_UTF8] = {"This text is not UTF-8. Save the input as UTF-8.",
                          "这段文本不是 UTF-8 编码，请把输入另存为 UTF-8。"},
    [FORMULA_NUMBER_RANGE] = {"This number is too large or too small for a cell.",
                              "这个数太大或太小，单元格存不下。"},
    [FORMULA_COMMA_IN_NUMBER] =
        {"A comma parts arguments, so it cannot be inside a number. Write 5000 or 0.05.",
         "逗号用来分隔参数，不能写在数字中间。请写成 5000 或 0.05 的形式。"},
    [FORMULA_RAGGED_ARRAY] = {"Every row of an array must be as long as the first.",
                              "数组的每一行必须一样长。"},
    [FORMULA_BARE_NAME] = {"There are no cells or names here. Write a list as {1,2,3} and text as "
                           "\"sum\". If the shell takes the quotation marks away, run lootodds "
                           "alone and then type the formula.",
                           "命令行里没有单元格和名称。列表写成 {1,2,3}，文本写成 \"sum\"。"
                           "如果引号被 shell 去掉了，请先单独运行 lootodds，再输入公式。"},
    [FORMULA_TOO_DEEP] = {"Calls are nested more than 64 deep.", "函数嵌套超过了 64 层。"},
    [FORMULA_NO_MEMORY] = {"There is not enough memory for this formula.",
                           "内存不足，无法读入公式。"},
    [FORMULA_NOT_A_CALL] = {"A formula is a call, such as DROPEXP(5%).",
                            "公式必须是函数调用，例如 DROPEXP(5%)。"},
    [FORMULA_UNKNOWN_FUNCTION] = {"No such function. lootodds --help lists them.",
                                  "没有这个函数。lootodds --help 可列出全部函数。"},
    [FORMULA_TOO_MANY_ARGUMENTS] = {"Too many arguments. A list goes in braces, as {1,2,3}: ",
                                    "参数太多。列表要写在花括号里，如 {1,2,3}："},
};

/* A control character would break the table's lines and columns, or drive the terminal. */
static void put_units(FILE *to, const uint16_t *units, size_t length) {
    while (length > 0) {
        uint16_t piece[PIECE];
        size_t count = length < PIECE ? length : PIECE;
        count -= count < length && (units[count - 1] & 0xFC00) == 0xD800; /* keeps a pair whole */
        for (size_t i = 0; i < count; i++) {
            bool is_control = units[i] < 0x20 || (units[i] >= 0x7F && units[i] < 0xA0);
            piece[i] = is_control ? ' ' : units[i];
        }
        char utf8[3 * PIECE + 1];
        sheet_utf16_to_utf8(piece, count, utf8);
        terminal_put(to, utf8);
        units += count;
        length -= count;
    }
}

static void put_excerpt(const char *utf8, size_t length) {
    size_t shown = length < LONGEST_QUOTE ? length : LONGEST_QUOTE;
    while (shown > 0 && shown < length && (utf8[shown] & 0xC0) == 0x80) {
        shown--;
    }
    uint16_t units[LONGEST_QUOTE];
    put_units(stderr, units, sheet_utf8_to_utf16(utf8, shown, units));
    terminal_put(stderr, shown < length ? "..." : "");
}

/* Whether a spreadsheet that opens the output could take this text for a formula. */
static bool looks_like_formula(sheet_cell cell) {
    size_t first = 0;
    while (first < cell.length && cell.text[first] <= ' ') {
        first++;
    }
    return first < cell.length && cell.text[first] < 0x80 && strchr("=+-@\"", cell.text[first]);
}

static void put_cell(sheet_cell cell) {
    if (cell.kind == CELL_NUMBER) {
        formula_digits number = formula_spell_number(cell.number);
        terminal_put(stdout, number.text);
    } else if (cell.kind == CELL_ERROR) {
        terminal_put(stdout, sheet_error_name(cell.error));
    } else if (cell.kind == CELL_TEXT) {
        terminal_put(stdout, looks_like_formula(cell) ? "'" : "");
        put_units(stdout, cell.text, cell.length);
    }
}

static void put_result(const sheet_result *result) {
    const sheet_cell *cells = result->cells ? result->cells : &result->cell;
    size_t rows = result->cells ? result->rows : 1, columns = result->cells ? result->columns : 1;
    for (size_t i = 0; i < rows * columns; i++) {
        put_cell(cells[i]);
        terminal_put(stdout, (i + 1) % columns == 0 ? "\n" : "\t");
    }
}

static void put_position(const sheet_words before, size_t count, const sheet_words after,
                         sheet_language language) {
    formula_digits number = formula_spell_number((double)count);
    terminal_put(stderr, before[language]);
    terminal_put(stderr, number.text);
    terminal_put(stderr, after[language]);
}

static void start_complaint(size_t line, sheet_language language) {
    fflush(stdout);
    terminal_put(stderr, "lootodds: ");
    if (line > 0) {
        put_position((sheet_words){"line ", "第 "}, line, (sheet_words){": ", " 行："}, language);
    }
}

void show_complaint(size_t line, const sheet_words what, const char *detail,
                    sheet_language language) {
    start_complaint(line, language);
    terminal_put(stderr, what[language]);
    put_excerpt(detail, strlen(detail));
    terminal_put(stderr, "\n");
}

static void put_fault(formula_fault fault, const char *formula, sheet_language language) {
    if (fault.length > 0) {
        size_t character = 1;
        for (size_t i = 0; i < fault.at; i++) {
            character += (formula[i] & 0xC0) != 0x80;
        }
        put_position((sheet_words){"character ", "第 "}, character,
                     (sheet_words){", '", " 个字符“"}, language);
        put_excerpt(formula + fault.at, fault.length);
        terminal_put(stderr, (sheet_words){"': ", "”："}[language]);
    }
    terminal_put(stderr, problems[fault.problem][language]);
    if (fault.problem == FORMULA_TOO_MANY_ARGUMENTS) {
        terminal_put(stderr, sheet_find_function(formula + fault.at, fault.length)->signature);
    }
}

bool show_answer(const formula_answer *answer, const char *formula, size_t line,
                 sheet_language language) {
    formula_problem problem = answer->fault.problem;
    if (problem == FORMULA_OK) {
        put_result(&answer->result);
        if (!formula_result_has_error(&answer->result)) {
            return true;
        }
    } else {
        /* So that the answers after it stay in line with their formulas. */
        bool is_name = problem == FORMULA_UNKNOWN_FUNCTION || problem == FORMULA_BARE_NAME;
        terminal_put(stdout, is_name ? "#NAME?\n" : "#VALUE!\n");
    }
    start_complaint(line, language);
    sheet_cell cause = answer->report.cause;
    if (problem != FORMULA_OK) {
        put_fault(answer->fault, formula, language);
    } else if (cause.kind == CELL_TEXT) {
        put_units(stderr, cause.text, cause.length);
    } else {
        terminal_put(stderr,
                     (sheet_words){"The result holds an error.", "结果中有错误值。"}[language]);
    }
    terminal_put(stderr, "\n");
    return false;
}
