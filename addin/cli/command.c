/* The `lootodds` command: its options, and where its formulas come from. */
#include "cli/show.h"
#include "cli/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef enum { ALL_ANSWERED, SOME_ERROR, CANNOT_RUN } exit_status;

/* Room for a million rates in full, with their companions. */
enum { LONGEST_LINE = 64 << 20 };

typedef struct {
    sheet_language language;
    bool wants_help, wants_version;
    char **operands;
    int operand_count;
} request;

/* Whether a locale such as zh_CN.UTF-8 is of this two-letter language. */
static bool is_locale_of(const char *locale, const char *language) {
    return strncmp(locale, language, 2) == 0 && strchr("_-.:@", locale[2]);
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* As gettext chooses: LANGUAGE outranks the locale, unless that is C. */
static sheet_language language_of_environment(void) {
    const char *locale = variable("LC_ALL");
    locale = locale ? locale : variable("LC_MESSAGES");
    locale = locale ? locale : variable("LANG");
    if (!locale) {
        return terminal_system_language();
    }
    const char *preferred = variable("LANGUAGE");
    if (preferred && strcmp(locale, "C") != 0 && strcmp(locale, "POSIX") != 0) {
        locale = preferred;
    }
    return is_locale_of(locale, "zh") ? SHEET_CHINESE : SHEET_ENGLISH;
}

static bool choose_language(request *asked, const char *name) {
    if (!is_locale_of(name, "en") && !is_locale_of(name, "zh")) {
        show_complaint(0, MSG_COMMAND_UNKNOWN_LANGUAGE, "", asked->language);
        return false;
    }
    asked->language = is_locale_of(name, "zh") ? SHEET_CHINESE : SHEET_ENGLISH;
    return true;
}

/* Gathers the operands at the front of `arguments`. No formula starts with a hyphen. */
static bool read_options(int count, char **arguments, request *asked) {
    *asked = (request){.language = language_of_environment(), .operands = arguments};
    bool valid = true;
    for (int i = 1; valid && i < count; i++) {
        char *it = arguments[i];
        if (it[0] != '-') {
            asked->operands[asked->operand_count++] = it;
        } else if (strcmp(it, "--help") == 0 || strcmp(it, "-h") == 0) {
            asked->wants_help = true;
        } else if (strcmp(it, "--version") == 0) {
            asked->wants_version = true;
        } else if (strcmp(it, "--lang") == 0) {
            valid = choose_language(asked, ++i < count ? arguments[i] : "");
        } else if (strncmp(it, "--lang=", strlen("--lang=")) == 0) {
            valid = choose_language(asked, it + strlen("--lang="));
        } else if (strcmp(it, "--") != 0) {
            show_complaint(0, MSG_COMMAND_UNKNOWN_OPTION, it, asked->language);
            valid = false;
        }
    }
    return valid;
}

static bool answer(const char *formula, size_t length, size_t line, sheet_language language) {
    formula_answer given;
    formula_evaluate(formula, length, &(sheet_options){.language = language}, &given);
    bool answered = show_answer(&given, formula, line, language);
    formula_answer_free(&given);
    return answered;
}

/* Windows' Command Prompt leaves on the single quotes that other shells take off. */
static const char *unquoted(char *operand) {
    size_t length = strlen(operand);
    if (length < 2 || operand[0] != '\'' || operand[length - 1] != '\'') {
        return operand;
    }
    operand[length - 1] = '\0';
    return operand + 1;
}

static exit_status answer_operands(const request *asked) {
    exit_status status = ALL_ANSWERED;
    for (int i = 0; i < asked->operand_count; i++) {
        const char *it = unquoted(asked->operands[i]);
        if (!answer(it, strlen(it), 0, asked->language)) {
            status = SOME_ERROR;
        }
    }
    return status;
}

typedef struct {
    char *bytes;
    size_t length, room;
    int ending; /* CR, LF or EOF */
} input_line;

/* False if the line does not fit. CR LF is one ending. */
static bool read_line(input_line *line) {
    for (line->length = 0;; line->length++) {
        if (line->length == line->room) {
            size_t room = line->room ? 2 * line->room : BUFSIZ;
            char *larger = room <= LONGEST_LINE ? realloc(line->bytes, room) : NULL;
            if (!larger) {
                return false;
            }
            line->bytes = larger;
            line->room = room;
        }
        int byte = terminal_get();
        if (byte == '\n' && line->length == 0 && line->ending == '\r') {
            byte = terminal_get();
        }
        if (byte == EOF || byte == '\n' || byte == '\r') {
            line->bytes[line->length] = '\0';
            line->ending = byte;
            return true;
        }
        line->bytes[line->length] = (char)byte;
    }
}

/* With a byte-order mark, or else with a zero byte beside the first letter. */
static bool is_utf16(const input_line *line) {
    const char *at = line->bytes;
    return line->length >= 2 &&
           (!at[0] != !at[1] || strncmp(at, "\xFF\xFE", 2) == 0 || strncmp(at, "\xFE\xFF", 2) == 0);
}

/* A byte-order mark may start any line, where files were joined. */
static exit_status answer_line(const input_line *line, size_t number, sheet_language language) {
    if (is_utf16(line)) {
        show_complaint(0, MSG_COMMAND_INPUT_IS_UTF16, "", language);
        return CANNOT_RUN;
    }
    size_t mark = strncmp(line->bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const char *formula = line->bytes + mark;
    size_t length = line->length - mark;
    if (strspn(formula, " \t") == length) {
        return ALL_ANSWERED;
    }
    return answer(formula, length, number, language) ? ALL_ANSWERED : SOME_ERROR;
}

/* Each answer is flushed, so that another program can hold a conversation through pipes. */
static exit_status answer_input(sheet_language language) {
    if (terminal_is_typed_at()) {
        terminal_put(stderr, sheet_messages[MSG_COMMAND_PROMPT][language]);
    }
    exit_status worst = ALL_ANSWERED;
    input_line line = {0};
    for (size_t number = 1; line.ending != EOF && worst != CANNOT_RUN && fflush(stdout) == 0;
         number++) {
        exit_status status = CANNOT_RUN;
        if (!read_line(&line)) {
            show_complaint(number, MSG_COMMAND_LINE_TOO_LONG, "", language);
        } else if (ferror(stdin)) {
            show_complaint(0, MSG_COMMAND_CANNOT_READ, strerror(errno), language);
        } else {
            status = answer_line(&line, number, language);
        }
        worst = status > worst ? status : worst;
    }
    free(line.bytes);
    return worst;
}

static exit_status help(const request *asked) {
    if (asked->operand_count == 0) {
        show_usage(asked->language);
    }
    for (int i = 0; i < asked->operand_count; i++) {
        terminal_put(stdout, i > 0 ? "\n" : "");
        if (!show_function_help(asked->operands[i], asked->language)) {
            show_complaint(0, MSG_COMMAND_NO_HELP, asked->operands[i], asked->language);
            return CANNOT_RUN;
        }
    }
    return ALL_ANSWERED;
}

static exit_status serve(const request *asked) {
    if (asked->wants_help) {
        return help(asked);
    }
    if (asked->wants_version) {
        printf("lootodds %s\n", sheet_version);
        return ALL_ANSWERED;
    }
    if (asked->operand_count == 1 && show_function_help(asked->operands[0], asked->language)) {
        return ALL_ANSWERED;
    }
    return asked->operand_count > 0 ? answer_operands(asked) : answer_input(asked->language);
}

int command_run(int count, char **arguments) {
    request asked;
    exit_status status = read_options(count, arguments, &asked) ? serve(&asked) : CANNOT_RUN;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        show_complaint(0, MSG_COMMAND_CANNOT_WRITE, strerror(errno), asked.language);
        status = CANNOT_RUN;
    }
    return (int)status;
}
