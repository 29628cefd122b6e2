#include "cli/show.h"
#include "cli/terminal.h"
#include "sheet/formula/spell.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static const sheet_words usage = {
    "Exact odds for game designers: the spreadsheet's functions in a terminal.\n"
    "\n"
    "Usage: lootodds [--lang en|zh] FORMULA...\n"
    "       lootodds [--lang en|zh] < FILE     a formula on each line, in UTF-8\n"
    "       lootodds --help [NAME]             a function, or a family such as COUPON\n"
    "       lootodds --version\n"
    "\n"
    "  lootodds 'HYPERATLEAST(1,2,5,9)'\n"
    "  lootodds 'COUPONINV({50%;90%;99%},{3,3,4},\"sum\")'\n"
    "\n"
    "A formula is spelled as in Excel. It takes numbers, 5%, 1/128, \"text\", TRUE and\n"
    "FALSE, arrays such as {1,2;3,4}, empty slots and nested calls, and no other\n"
    "arithmetic. A table is printed with tabs between its columns.\n"
    "\n"
    "The exit status is 1 if an answer holds an error, whose cause goes to standard\n"
    "error, and 2 for a wrong option or a failure to read or write.\n"
    "\n"
    "Functions:\n",

    "给游戏策划的精确概率计算：在命令行里使用表格中的同一套函数。\n"
    "\n"
    "用法：lootodds [--lang en|zh] 公式...\n"
    "      lootodds [--lang en|zh] < 文件     每行一条公式，UTF-8 编码\n"
    "      lootodds --help [名称]             查看某个函数，或 COUPON 等一类函数\n"
    "      lootodds --version\n"
    "\n"
    "  lootodds 'HYPERATLEAST(1,2,5,9)'\n"
    "  lootodds 'COUPONINV({50%;90%;99%},{3,3,4},\"sum\")'\n"
    "\n"
    "公式写法与 Excel 相同，支持数字、5%、1/128、\"文本\"、TRUE 和 FALSE、\n"
    "{1,2;3,4} 这样的数组、留空的参数和嵌套调用，不支持其他运算。\n"
    "结果是表格时，各列之间用制表符分隔。\n"
    "\n"
    "结果含错误值时退出码为 1，原因写到标准错误；选项有误或读写失败时为 2。\n"
    "\n"
    "函数：\n"};

static void put(const char *first, const char *second, const char *third) {
    terminal_put(stdout, first);
    terminal_put(stdout, second);
    terminal_put(stdout, third);
}

void show_usage(sheet_language language) {
    terminal_put(stdout, usage[language]);
    for (size_t i = 0; i < sheet_function_count; i++) {
        put("  ", sheet_functions[i].signature, "\n");
    }
}

static void put_parameter(const sheet_parameter *it, sheet_language language) {
    put("  ", it->name[SHEET_ENGLISH], "");
    if (language != SHEET_ENGLISH) {
        put("（", it->name[language], "）");
    }
    /* A default of 0 is not told from one that the function decides. */
    if (it->fallback != 0 && isfinite(it->fallback)) {
        formula_digits fallback = formula_spell_number(it->fallback);
        put(" = ", fallback.text, "");
    }
    put("\n      ", it->help[language], "\n");
}

static void put_function(const sheet_function *function, sheet_language language) {
    put(function->signature, "\n\n", function->help[language]);
    terminal_put(stdout, function->arguments > 0 ? "\n\n" : "\n");
    for (size_t i = 0; i < function->arguments; i++) {
        put_parameter(sheet_parameter_at(function, i), language);
    }
    put((sheet_words){"\nExample: ", "\n示例："}[language], function->example, "\n");
}

static bool starts_with(const char *capitals, const char *start) {
    while (*start && *capitals == toupper((unsigned char)*start)) {
        capitals++;
        start++;
    }
    return !*start;
}

bool show_function_help(const char *name, sheet_language language) {
    const sheet_function *function = sheet_find_function(name, strlen(name));
    if (function) {
        put_function(function, language);
        return true;
    }
    bool found = false;
    for (size_t i = 0; *name && i < sheet_function_count; i++) {
        if (starts_with(sheet_functions[i].name, name)) {
            put(sheet_functions[i].signature, "\n      ", sheet_functions[i].help[language]);
            terminal_put(stdout, "\n");
            found = true;
        }
    }
    return found;
}
