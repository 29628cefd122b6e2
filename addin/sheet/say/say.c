#include "sheet/say/say.h"

#include "sheet/text/format.h"
#include "sheet/text/unicode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Ten digits show a sum that is a billionth too much; a percentage is for reading at a glance. */
enum { FIGURE_DIGITS = 10, PERCENT_DIGITS = 6, MAX_QUOTED = 40 };

/* A rule is cited nearly whole. A cause leaves room for what is said round it. */
enum { MAX_CITED = 200, MAX_CAUSE = 4000 };

/* Room for `units` more, or NULL. */
static uint16_t *make_room(sheet_voice *voice, size_t units) {
    /* A byte of UTF-8 is asked room for as a unit, and may become a third of one. */
    if (voice->is_too_long || units > 3 * (size_t)SHEET_MAX_TEXT ||
        voice->length > SHEET_MAX_TEXT) {
        voice->is_too_long = true;
        return NULL;
    }
    if (!voice->said || voice->length + units > voice->room) {
        size_t room = voice->room + voice->length + units + 16;
        uint16_t *grown = realloc(voice->said, room * sizeof *grown);
        if (!grown) {
            voice->is_too_long = true;
            return NULL;
        }
        voice->said = grown;
        voice->room = room;
    }
    return voice->said + voice->length;
}

static void say_bytes(sheet_call *call, const char *text, size_t bytes) {
    uint16_t *out = make_room(call->voice, bytes);
    if (out) {
        call->voice->length += sheet_utf8_to_utf16(text, bytes, out);
    }
}

void sheet_say_text(sheet_call *call, const char *text) {
    say_bytes(call, text, strlen(text));
}

void sheet_say_word(sheet_call *call, sheet_message id) {
    sheet_say_text(call, sheet_messages[id][call->language]);
}

void sheet_say_space(sheet_call *call) {
    if (call->voice->length > 0 && call->language == SHEET_ENGLISH) {
        sheet_say_text(call, " ");
    }
}

void sheet_say_units(sheet_call *call, const uint16_t *text, size_t units) {
    uint16_t *out = make_room(call->voice, units);
    if (out) {
        for (size_t i = 0; i < units; i++) {
            bool is_control = text[i] < ' ' || (text[i] >= 0x7F && text[i] < 0xA0);
            out[i] = is_control ? ' ' : text[i];
        }
        call->voice->length += units;
    }
}

static void say_start_of(sheet_call *call, sheet_cell cell, size_t most) {
    size_t units = sheet_utf16_clip(cell.text, cell.length, most);
    sheet_say_units(call, cell.text, units);
    sheet_say_text(call, units < cell.length ? "…" : "");
}

static void say_cell(sheet_call *call, sheet_cell cell, size_t most, bool in_quotes) {
    if (cell.kind == CELL_NUMBER) {
        sheet_say_text(call, sheet_format_exactly(cell.number).text);
    } else if (cell.kind == CELL_ERROR) {
        sheet_say_text(call, sheet_error_name(cell.error));
    } else if (cell.kind == CELL_EMPTY || cell.length == 0) {
        sheet_say_word(call, MSG_BLANK);
    } else if (in_quotes) {
        sheet_say_word(call, MSG_QUOTE_OPENS);
        say_start_of(call, cell, most);
        sheet_say_word(call, MSG_QUOTE_CLOSES);
    } else {
        say_start_of(call, cell, most);
    }
}

void sheet_say_cell(sheet_call *call, sheet_cell cell) {
    say_cell(call, cell, MAX_QUOTED, true);
}

/* The English name in every language, since the reference and Excel's tips go by it. */
static void say_name(sheet_call *call, size_t slot) {
    const sheet_parameter *parameter = &call->function->pool[slot];
    sheet_say_text(call, parameter->name[SHEET_ENGLISH]);
    if (call->language != SHEET_ENGLISH) {
        sheet_say_word(call, MSG_BRACKET_OPENS);
        sheet_say_text(call, parameter->name[call->language]);
        sheet_say_word(call, MSG_BRACKET_CLOSES);
    }
}

static void say_figure(sheet_call *call, double figure) {
    bool is_count = figure == floor(figure) && fabs(figure) <= ODDS_MAX_COUNT;
    sheet_say_text(call, sheet_format(figure, is_count ? 17 : FIGURE_DIGITS).text);
}

static void say_percent(sheet_call *call, double chance) {
    int digits = PERCENT_DIGITS; /* and more, so that only a sure thing reads 100% */
    while (chance != 1 && digits < 17 && sheet_round_to_digits(chance * 100, digits) == 100) {
        digits++;
    }
    sheet_say_text(call, sheet_format(chance * 100, digits).text);
    sheet_say_text(call, "%");
}

/* `choices` is "one|many}". */
static void say_choice(sheet_call *call, const char *choices, double figure) {
    size_t one = strcspn(choices, "|}");
    const char *word = figure == 1 || choices[one] != '|' ? choices : choices + one + 1;
    say_bytes(call, word, strcspn(word, "|}"));
}

/* The catalogue's compiler has checked that every brace opens a placeholder. With a `slot`, {0} is
 * that argument and {1} the first of `cells`. */
static void say_phrase(sheet_call *call, const sheet_phrase *phrase, size_t slot,
                       const sheet_cell *cells) {
    sheet_say_space(call);
    const char *text = sheet_messages[phrase->id][call->language];
    for (const char *brace; (brace = strchr(text, '{')) != NULL; text = strchr(brace, '}') + 1) {
        say_bytes(call, text, (size_t)(brace - text));
        int index = brace[1] - '0';
        if (brace[1] >= 'A') {
            say_cell(call, cells[(brace[1] | ' ') - 'a'], MAX_CITED, brace[1] >= 'a');
        } else if (slot != SHEET_NONE && index == 0) {
            say_name(call, slot);
        } else if (slot != SHEET_NONE && index == 1) {
            sheet_say_cell(call, cells[0]);
        } else if (brace[2] == '%') {
            say_percent(call, phrase->figure[index]);
        } else if (brace[2] == '|') {
            say_choice(call, brace + 3, phrase->figure[index]);
        } else {
            say_figure(call, phrase->figure[index]);
        }
    }
    sheet_say_text(call, text);
}

void sheet_say(sheet_call *call, sheet_phrase phrase) {
    sheet_say_quoting(call, phrase, (const sheet_cell[SHEET_MAX_QUOTES]){{0}});
}

void sheet_say_quoting(sheet_call *call, sheet_phrase phrase, const sheet_cell *cells) {
    say_phrase(call, &phrase, SHEET_NONE, cells);
}

void sheet_say_about(sheet_call *call, sheet_phrase phrase, size_t slot, sheet_cell cell) {
    say_phrase(call, &phrase, slot, (const sheet_cell[SHEET_MAX_QUOTES]){cell});
}

void sheet_unsay(sheet_call *call) {
    free(call->voice->said);
    *call->voice = (sheet_voice){.cause = call->voice->cause};
}

sheet_cell sheet_take_said(sheet_call *call) {
    sheet_voice *voice = call->voice;
    sheet_cell cell = sheet_error(SHEET_NUM);
    if (make_room(voice, 0)) {
        cell = sheet_text(voice->said, voice->length);
        voice->said = NULL;
    }
    sheet_unsay(call);
    return cell;
}

bool sheet_keep_as_cause(sheet_call *call, size_t from) {
    sheet_voice *voice = call->voice;
    size_t start = from + (from < voice->length && voice->said[from] == ' ');
    size_t units = voice->length - start;
    units = units > 0 ? sheet_utf16_clip(voice->said + start, units, MAX_CAUSE) : 0;
    uint16_t *copy = units > 0 ? malloc(units * sizeof *copy) : NULL;
    if (copy) {
        memcpy(copy, voice->said + start, units * sizeof *copy);
    }
    bool is_whole = (copy || units == 0) && (!voice->is_too_long || voice->length > SHEET_MAX_TEXT);
    free((void *)voice->cause.text);
    voice->cause = sheet_text(copy, copy ? units : 0);
    voice->length = from;
    voice->is_too_long = voice->is_too_long && from > 0;
    return is_whole;
}

void sheet_end_voice(sheet_voice *voice) {
    free(voice->said);
    free((void *)voice->cause.text);
}
