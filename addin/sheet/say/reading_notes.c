#include "sheet/read/arguments.h"
#include "sheet/read/range.h"
#include "sheet/say/notes.h"
#include "sheet/say/say.h"
#include "sheet/say/suspect_entries.h"

/* A config table has three or four header rows. Of more, the ones nearest the numbers are named. */
enum { MAX_HEADERS_NAMED = 6 };

/* More than this is room left on purpose, or a whole column. */
enum { MOST_BLANKS_AFTER = 3 };

static void note_headers(sheet_call *call, size_t slot, size_t end) {
    sheet_range range = sheet_range_of(call, slot, true);
    sheet_cell named[MAX_HEADERS_NAMED + 1];
    size_t count = 0;
    for (size_t place = end; place-- > 0 && count <= MAX_HEADERS_NAMED;) {
        named[count] = sheet_range_read(call, &range, place, 0).cell;
        count += named[count].kind == CELL_TEXT;
    }
    if (count == 0) {
        return;
    }
    bool has_more = count > MAX_HEADERS_NAMED;
    count -= has_more;
    sheet_say_about(call, PHRASE(MSG_NOTE_HEADER), slot, named[--count]);
    while (count > 0) {
        sheet_say_word(call, MSG_LIST_COMMA);
        sheet_say_space(call);
        sheet_say_cell(call, named[--count]);
    }
    sheet_say_word(call, MSG_FULL_STOP);
    if (has_more) {
        sheet_say(call, PHRASE(MSG_NOTE_MORE_HEADERS));
    }
}

static void note_entry(sheet_call *call, sheet_message note, size_t slot, size_t entry) {
    if (entry != SHEET_NONE) {
        sheet_say_about(call, PHRASE(note), slot,
                        sheet_cell_of_spot(call, sheet_spot_of_entry(call, slot, entry)));
    }
}

/* Under "sum" nothing else shows that "20%" beside 30 is a weight of 0.2. */
static void note_share_among_weights(sheet_call *call, size_t slot) {
    const sheet_arg *rates = &call->arg[slot], *total = sheet_total_of(call);
    if (!rates->share_entry || !total || !total->is_sum) {
        return;
    }
    for (size_t row = 0; row < rates->rows; row++) {
        if (rates->entry[row] > 1 && rates->entry[rates->share_entry - 1] <= 1) {
            note_entry(call, MSG_NOTE_SHARE_AMONG_WEIGHTS, slot, rates->share_entry - 1);
            return;
        }
    }
}

/* A rate that was forgotten at either end is skipped as quietly as one in between. */
static void note_blanks(sheet_call *call, size_t slot) {
    size_t first = call->place[0], end = call->place[call->rows - 1] + 1, gap = 0;
    while (gap < call->rows && call->place[gap] == first + gap) {
        gap++;
    }
    if (gap < call->rows) {
        sheet_say(call, PHRASE(MSG_NOTE_BLANKS, (double)(end - first - call->rows),
                               (double)(first + gap + 1)));
    }
    if (first > call->header_end) {
        sheet_say(call, PHRASE(MSG_NOTE_LEADING_BLANKS, (double)(first - call->header_end),
                               sheet_place(call, 0)));
    }
    size_t after = sheet_range_of(call, slot, true).length - end;
    if (after > 0 && after <= MOST_BLANKS_AFTER) {
        sheet_say(call, PHRASE(MSG_NOTE_TRAILING_BLANKS, (double)after, (double)end));
    }
}

/* Rates that fill the total need no excuse. Weights are taken to do so at any power of ten. */
static void note_rates(sheet_call *call, size_t slot) {
    const sheet_arg *rates = &call->arg[slot], *total = sheet_total_of(call);
    double whole = !total || !total->given ? 1 : total->is_sum ? 0 : total->number;
    if (!sheet_rates_fill(rates, whole)) {
        note_entry(call, MSG_NOTE_TOTAL_ROW, slot, sheet_find_total_row(rates));
        note_entry(call, MSG_NOTE_ID, slot, sheet_find_id(rates));
    }
    note_entry(call, MSG_NOTE_DATE, slot, sheet_find_date(rates));
    note_share_among_weights(call, slot);
}

static void note_argument(sheet_call *call, size_t slot) {
    const sheet_arg *arg = &call->arg[slot];
    sheet_shape shape = sheet_shape_of(call, slot);
    if (!arg->given || shape == SHAPE_RAW) {
        return;
    }
    if (arg->value->read) {
        note_headers(call, slot, slot == call->lead_slot ? call->header_end : arg->first_place);
    }
    if (shape == SHAPE_ROWS || shape == SHAPE_STEPS) {
        note_blanks(call, slot);
        if (call->function->pool[slot].type == TYPE_RATE) {
            note_rates(call, slot);
        }
    }
    bool is_companion = shape == SHAPE_COMPANION || shape == SHAPE_COMPANION_TABLE;
    if (is_companion && !arg->entry && call->rows > 1) {
        sheet_say_about(call, PHRASE(MSG_NOTE_ONE_NUMBER), slot, arg->cell);
    }
}

static double largest_rate(const sheet_call *call) {
    double largest = 0;
    for (size_t slot = 0; slot < call->function->slots; slot++) {
        const sheet_arg *arg = &call->arg[slot];
        bool is_rate = arg->given && call->function->pool[slot].type == TYPE_RATE;
        for (size_t entry = 0; is_rate && entry < arg->rows * arg->columns; entry++) {
            largest = sheet_at(arg, entry) > largest ? sheet_at(arg, entry) : largest;
        }
    }
    return largest;
}

void sheet_say_reading_notes(sheet_call *call) {
    for (size_t place = 0; place < sheet_parameter_count(call->function); place++) {
        note_argument(call, call->function->slot[place]);
    }
    const sheet_arg *total = sheet_total_of(call);
    if (total && total->given && !total->is_sum && total->number >= 100 && largest_rate(call) < 1) {
        sheet_say(call, PHRASE(MSG_NOTE_SMALL_RATES, total->number));
    }
}
