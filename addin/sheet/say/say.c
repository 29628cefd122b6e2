/* Builds a text result from the catalogue's messages. */
#include "sheet/say/say.h"

#include "sheet/text/format.h"
#include "sheet/text/unicode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Ten digits show a sum that is a billionth too much; a percentage is for reading at a glance. */
enum { FIGURE_DIGITS = 10, PERCENT_DIGITS = 6, MAX_QUOTED = 40 };

/* Room for `units` more, or NULL. */
static uint16_t *make_room(sheet_call *call, size_t units) {
    /* A byte of UTF-8 is asked room for as a unit, and may become a third of one. */
    if (call->said_too_much || units > 3 * (size_t)SHEET_MAX_TEXT ||
        call->said_length > SHEET_MAX_TEXT) {
        call->said_too_much = true;
        return NULL;
    }
    if (!call->said || call->said_length + units > call->said_room) {
        size_t room = call->said_room + call->said_length + units + 16;
        uint16_t *grown = realloc(call->said, room * sizeof *grown);
        if (!grown) {
            call->said_too_much = true;
            return NULL;
        }
        call->said = grown;
        call->said_room = room;
    }
    return call->said + call->said_length;
}

static void say_bytes(sheet_call *call, const char *text, size_t bytes) {
    uint16_t *out = make_room(call, bytes);
    if (out) {
        call->said_length += sheet_utf8_to_utf16(text, bytes, out);
    }
}

void sheet_say_text(sheet_call *call, const char *text) {
    say_bytes(call, text, strlen(text));
}

void sheet_say_word(sheet_call *call, sheet_message id) {
    sheet_say_text(call, sheet_messages[id][call->language]);
}

void sheet_say_space(sheet_call *call) {
    if (call->said_length > 0 && call->language == SHEET_ENGLISH) {
        sheet_say_text(call, " ");
    }
}

static void say_quoted(sheet_call *call, sheet_cell cell) {
    bool is_chinese = call->language == SHEET_CHINESE;
    size_t units = sheet_utf16_clip(cell.text, cell.length, MAX_QUOTED);
    sheet_say_text(call, is_chinese ? "“" : "\"");
    uint16_t *out = make_room(call, units);
    if (out) {
        for (size_t i = 0; i < units; i++) {
            out[i] = cell.text[i] < ' ' ? ' ' : cell.text[i];
        }
        call->said_length += units;
    }
    sheet_say_text(call, units < cell.length ? "…" : "");
    sheet_say_text(call, is_chinese ? "”" : "\"");
}

void sheet_say_cell(sheet_call *call, sheet_cell cell) {
    if (cell.kind == CELL_NUMBER) {
        sheet_say_text(call, sheet_format_exactly(cell.number).text);
    } else if (cell.kind == CELL_ERROR) {
        sheet_say_text(call, sheet_error_name(cell.error));
    } else if (cell.kind == CELL_TEXT && cell.length > 0) {
        say_quoted(call, cell);
    } else {
        sheet_say_word(call, MSG_BLANK);
    }
}

/* The English name in every language, since the reference and Excel's tips go by it. */
static void say_name(sheet_call *call, size_t slot) {
    const sheet_parameter *parameter = &call->function->pool[slot];
    sheet_say_text(call, parameter->name[SHEET_ENGLISH]);
    if (call->language == SHEET_CHINESE) {
        sheet_say_text(call, "（");
        sheet_say_text(call, parameter->name[SHEET_CHINESE]);
        sheet_say_text(call, "）");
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

/* The catalogue's compiler has checked that every brace opens a placeholder. */
static void say_phrase(sheet_call *call, const sheet_phrase *phrase, size_t slot, sheet_cell cell) {
    sheet_say_space(call);
    const char *text = sheet_messages[phrase->id][call->language];
    for (const char *brace; (brace = strchr(text, '{')) != NULL; text = strchr(brace, '}') + 1) {
        say_bytes(call, text, (size_t)(brace - text));
        int index = brace[1] - '0';
        if (slot != SHEET_NONE && index == 0) {
            say_name(call, slot);
        } else if (slot != SHEET_NONE && index == 1) {
            sheet_say_cell(call, cell);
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
    say_phrase(call, &phrase, SHEET_NONE, (sheet_cell){.kind = CELL_EMPTY});
}

void sheet_say_about(sheet_call *call, sheet_phrase phrase, size_t slot, sheet_cell cell) {
    say_phrase(call, &phrase, slot, cell);
}

void sheet_unsay(sheet_call *call) {
    free(call->said);
    call->said = NULL;
    call->said_length = call->said_room = 0;
    call->said_too_much = false;
}

sheet_cell sheet_take_said(sheet_call *call) {
    sheet_cell cell = sheet_error(SHEET_NUM);
    if (make_room(call, 0)) {
        cell = sheet_text(call->said, call->said_length);
        call->said = NULL;
    }
    sheet_unsay(call);
    return cell;
}
