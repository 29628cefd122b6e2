/* Checking one registration against Excel's limits and its wizard's faults. */
#include "xll/host.h"

#include <string.h>

enum { LONGEST_OPERAND = 255, MOST_OPERANDS = 255, NEEDED_OPERANDS = 6, FIXED_OPERANDS = 10 };

static size_t count_between(const xloper *text, WCHAR low, WCHAR high) {
    size_t count = 0;
    for (size_t i = 1; i <= text->val.str[0]; i++) {
        count += text->val.str[i] >= low && text->val.str[i] <= high;
    }
    return count;
}

static void copy_ascii(const xloper *text, char *to, size_t room) {
    size_t length = text->val.str[0];
    if (!EXPECT(length < room && count_between(text, '!', '~') == length)) {
        length = 0;
    }
    for (size_t i = 0; i < length; i++) {
        to[i] = (char)text->val.str[1 + i];
    }
    to[length] = '\0';
}

/* A result and arguments of type Q, and the mark of thread safety. */
static size_t arguments_of_type_text(const xloper *text) {
    char types[HOST_MOST_ARGUMENTS + 3];
    copy_ascii(text, types, sizeof types);
    size_t values = strspn(types, "Q");
    return EXPECT(values > 0 && strcmp(types + values, "$") == 0) ? values - 1 : 0;
}

static void note_language(host_function *function, const xloper *text) {
    bool has_hanzi = count_between(text, 0x4E00, 0x9FFF) > 0;
    bool has_letters = count_between(text, 'a', 'z') > 0;
    EXPECT(count_between(text, 0, 0x1F) == 0 && count_between(text, 0xFFFD, 0xFFFD) == 0);
    function->is_chinese &= has_hanzi;
    function->is_english &= has_letters && count_between(text, 0x3002, 0x3002) == 0;
}

/* Only a function with repeats has too many arguments to name them all. */
static void check_argument_names(host_function *function, const xloper *names) {
    size_t named = (names->val.str[0] > 0) + count_between(names, ',', ',');
    EXPECT(function->arguments == HOST_MOST_ARGUMENTS ? named >= 16 && named <= function->arguments
                                                      : named == function->arguments);
    if (named > 0) {
        note_language(function, names);
    }
}

/* The wizard makes up an argument for a function that has a description and takes none. */
static void check_wizard_text(host_function *function, xloper **operand, size_t count) {
    size_t wanted =
        function->arguments > 0 ? FIXED_OPERANDS + function->arguments + 1 : FIXED_OPERANDS - 1;
    if (!EXPECT(count == wanted)) {
        return;
    }
    function->is_chinese = function->is_english = true;
    check_argument_names(function, operand[4]);
    note_language(function, operand[6]);
    for (size_t i = FIXED_OPERANDS - 1; i < count - 1; i++) {
        note_language(function, operand[i]);
    }
    EXPECT(operand[count - 1]->val.str[0] == 0);
}

static bool are_within_limits(xloper **operand, size_t count) {
    bool within = EXPECT(count >= NEEDED_OPERANDS && count <= MOST_OPERANDS);
    for (size_t i = 0; within && i < count; i++) {
        within = i == 5 ? EXPECT(operand[i]->xltype == xltypeNum && operand[i]->val.num <= 1)
                        : EXPECT(operand[i]->xltype == xltypeStr) &&
                              operand[i]->val.str[0] <= LONGEST_OPERAND;
    }
    return within;
}

bool host_read_registration(xloper **operand, size_t count, host_function *function) {
    if (!are_within_limits(operand, count)) {
        return false;
    }
    char export_name[LONGEST_OPERAND + 1];
    copy_ascii(operand[1], export_name, sizeof export_name);
    *function = (host_function){.entry = host_export(export_name),
                                .arguments = arguments_of_type_text(operand[2]),
                                .is_listed = operand[5]->val.num == 1,
                                .has_name = true,
                                .uses = 1};
    copy_ascii(operand[3], function->name, sizeof function->name);
    if (function->is_listed) {
        check_wizard_text(function, operand, count);
    }
    return true;
}
