#include "sheet/model/names.h"

#include "sheet/say/failure.h"
#include "sheet/say/say.h"
#include "sheet/text/distance.h"
#include "sheet/text/unicode.h"

#include <string.h>

/* English, Chinese, and the other that some have. */
enum { SPELLINGS = SHEET_LANGUAGES + 1 };

/* Room for the conversion of any of the catalogue's names. */
typedef struct {
    uint16_t unit[3 * SHEET_LONGEST_WORD];
    size_t length;
} word;

static const char *spelling_of(const sheet_parameter *parameter, int which) {
    return which < SHEET_LANGUAGES ? parameter->name[which] : parameter->other_name;
}

static word word_of(const char *utf8) {
    word out = {.length = 0};
    size_t bytes = strlen(utf8);
    out.length = sheet_utf8_to_utf16(utf8, bytes < sizeof out.unit / 2 ? bytes : 0, out.unit);
    return out;
}

/* Folded, and without what does not matter. A label often ends in a colon. */
static word key_of(sheet_cell cell) {
    word key = {.length = 0};
    sheet_span text = cell.kind == CELL_TEXT ? sheet_trimmed(cell) : (sheet_span){0};
    for (size_t i = 0; i < text.length && key.length < SHEET_LONGEST_WORD; i++) {
        uint16_t unit = sheet_fold(text.at[i]);
        if (unit != ' ' && unit != '_' && (unit != ':' || i + 1 < text.length)) {
            key.unit[key.length++] = unit;
        }
    }
    return key;
}

static bool is_spelled(const char *name, const char *key) {
    for (; *name; name++) {
        int letter = *name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name;
        if (letter != '_' && letter != *key++) {
            return false;
        }
    }
    return !*key;
}

size_t sheet_find_name(const sheet_function *function, sheet_cell cell) {
    word key = key_of(cell);
    char utf8[3 * SHEET_LONGEST_WORD + 1];
    sheet_utf16_to_utf8(key.unit, key.length, utf8);
    for (int which = 0; which < SPELLINGS && key.length > 0; which++) {
        for (size_t place = function->arguments; place < sheet_parameter_count(function); place++) {
            const char *name = spelling_of(sheet_parameter_at(function, place), which);
            if (name && is_spelled(name, utf8)) {
                return function->slot[place];
            }
        }
    }
    return SHEET_NONE;
}

typedef struct {
    word name;
    size_t distance; /* SIZE_MAX where it has no letter in common with any */
} nearest;

static nearest find_nearest(const sheet_function *function, sheet_cell cell) {
    word typed = key_of(cell);
    nearest best = {word_of(sheet_parameter_at(function, function->arguments)->name[0]), SIZE_MAX};
    for (int which = 0; which < SPELLINGS; which++) {
        for (size_t place = function->arguments; place < sheet_parameter_count(function); place++) {
            const char *spelling = spelling_of(sheet_parameter_at(function, place), which);
            word name = word_of(spelling ? spelling : "");
            word key = key_of(sheet_text(name.unit, name.length));
            size_t distance = sheet_edit_distance((sheet_span){typed.unit, typed.length},
                                                  (sheet_span){key.unit, key.length});
            if (distance < best.distance && (distance < key.length || distance < typed.length)) {
                best = (nearest){name, distance};
            }
        }
    }
    return best;
}

bool sheet_is_nearly_a_name(const sheet_function *function, sheet_cell cell) {
    return find_nearest(function, cell).distance == 1;
}

void sheet_say_unknown_name(sheet_call *call, const sheet_function *function, sheet_cell cell) {
    nearest hint = find_nearest(function, cell);
    word owner = word_of(function->name);
    sheet_say_quoting(
        call, PHRASE(hint.distance == SIZE_MAX ? MSG_MODELS_NO_NAME : MSG_MODELS_UNKNOWN_NAME),
        (sheet_cell[]){cell, sheet_text(owner.unit, owner.length),
                       sheet_text(hint.name.unit, hint.name.length)});
}

bool sheet_fail_unknown_name(sheet_call *call, const sheet_function *function, sheet_cell cell) {
    size_t from = sheet_said_so_far(call);
    sheet_say_unknown_name(call, function, cell);
    return sheet_fail_as_said(call, SHEET_VALUE, sheet_whole_argument(SHEET_NONE), from);
}

void sheet_say_names(sheet_call *call, sheet_message id, size_t a, size_t b) {
    word first = word_of(call->function->pool[a].name[SHEET_ENGLISH]);
    word second = word_of(call->function->pool[b].name[SHEET_ENGLISH]);
    sheet_say_quoting(call, PHRASE(id),
                      (sheet_cell[]){sheet_text(first.unit, first.length),
                                     sheet_text(second.unit, second.length)});
}
