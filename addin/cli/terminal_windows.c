/* A console speaks UTF-16, whatever its code page. Files and pipes carry UTF-8. */
#include "cli/terminal.h"
#include "sheet/text/unicode.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { CONTROL_Z = 26, CHUNK = 4096 };

static HANDLE console_of(FILE *stream) {
    HANDLE handle = GetStdHandle(stream == stdin    ? STD_INPUT_HANDLE
                                 : stream == stdout ? STD_OUTPUT_HANDLE
                                                    : STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(handle, &mode) ? handle : NULL;
}

void terminal_put(FILE *to, const char *utf8) {
    HANDLE console = _isatty(_fileno(to)) ? console_of(to) : NULL;
    if (!console) {
        fputs(utf8, to);
        return;
    }
    for (size_t left = strlen(utf8); left > 0;) {
        size_t bytes = left < CHUNK ? left : CHUNK;
        while (bytes > 1 && (utf8[bytes] & 0xC0) == 0x80) {
            bytes--;
        }
        uint16_t units[CHUNK];
        DWORD written;
        WriteConsoleW(console, units, (DWORD)sheet_utf8_to_utf16(utf8, bytes, units), &written,
                      NULL);
        utf8 += bytes;
        left -= bytes;
    }
}

bool terminal_is_typed_at(void) {
    return _isatty(_fileno(stdin)) && console_of(stdin);
}

int terminal_get(void) {
    static char typed[3 * CHUNK + 1];
    static size_t length, next;
    if (next == length) {
        if (!terminal_is_typed_at()) {
            return getchar();
        }
        uint16_t units[CHUNK];
        DWORD count = 0;
        if (!ReadConsoleW(console_of(stdin), units, CHUNK, &count, NULL) || count == 0 ||
            units[0] == CONTROL_Z) {
            return EOF;
        }
        length = sheet_utf16_to_utf8(units, count, typed);
        next = 0;
    }
    return (unsigned char)typed[next++];
}

sheet_language terminal_system_language(void) {
    return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE ? SHEET_CHINESE
                                                                     : SHEET_ENGLISH;
}

int wmain(int count, wchar_t **wide);
int wmain(int count, wchar_t **wide) {
    _setmode(_fileno(stdin), _O_BINARY);
    size_t bytes = 0;
    for (int i = 0; i < count; i++) {
        bytes += 3 * wcslen(wide[i]) + 1;
    }
    char **arguments = malloc((size_t)count * sizeof *arguments + bytes);
    if (!arguments) {
        perror("lootodds");
        return EXIT_FAILURE;
    }
    char *next = (char *)(arguments + count);
    for (int i = 0; i < count; i++) {
        arguments[i] = next;
        next += sheet_utf16_to_utf8(wide[i], wcslen(wide[i]), next) + 1;
    }
    int status = command_run(count, arguments);
    free(arguments);
    return status;
}
