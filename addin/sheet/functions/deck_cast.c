/* DECKCAST. */
#include "sheet/functions/deck_list.h"
#include "sheet/read/range.h"

/* A range that is turned has its lines across, and may have several. */
static sheet_spot spot_of(const sheet_range *range, size_t place, size_t line) {
    return (sheet_spot){DECK_PIPS, range->is_turned ? line : place,
                        range->is_turned ? place : line};
}

static sheet_reading read_spot(sheet_call *call, sheet_spot spot) {
    return sheet_interpret(call, sheet_cell_of_spot(call, spot));
}

/* Whether the pips can be the last `colours` cells of the range's last line: a header stands before
 * them, if anything does, and no other cell holds a number. */
static bool ends_in_pips(sheet_call *call, const sheet_range *range, size_t colours) {
    if (range->length < colours) {
        return false;
    }
    size_t first = range->length - colours, last_line = range->width - 1;
    for (size_t i = 0; i < range->length * range->width; i++) {
        size_t place = i % range->length, line = i / range->length;
        sheet_reading reading = read_spot(call, spot_of(range, place, line));
        bool may_be_blank = line < last_line || place + 1 < first;
        if ((line < last_line || place < first) && !sheet_reads_as_header(call, reading) &&
            !(may_be_blank && reading.cell.kind == CELL_EMPTY)) {
            return false;
        }
    }
    return true;
}

/* The place of a pip is its colour, so a blank at either end counts, as no ordinary list's does. */
static bool read_pips(sheet_call *call, size_t colours, double *pips) {
    const sheet_value *value = call->arg[DECK_PIPS].value;
    sheet_phrase mismatch = PHRASE(MSG_DECK_PIPS_DIFFER, (double)colours);
    if (sheet_is_lone(value)) {
        sheet_spot spot = sheet_whole_argument(DECK_PIPS);
        return colours == 1
                   ? sheet_accept(call, spot, sheet_interpret(call, sheet_lone_cell(value)), pips)
                   : sheet_fail_at(call, SHEET_VALUE, spot, mismatch);
    }
    sheet_range range = {DECK_PIPS, value, true, value->columns, value->rows};
    if (!sheet_pay_for_range(call, &range)) {
        return false;
    }
    if (!ends_in_pips(call, &range, colours)) {
        range = sheet_range_of(call, DECK_PIPS, false);
        if (!ends_in_pips(call, &range, colours)) {
            return sheet_fail(call, SHEET_VALUE, DECK_PIPS, SHEET_NONE, mismatch);
        }
    }
    for (size_t i = 0; i < colours; i++) {
        sheet_spot spot = spot_of(&range, range.length - colours + i, range.width - 1);
        if (!sheet_store_entry(call, spot, read_spot(call, spot), pips, i)) {
            return false;
        }
    }
    return true;
}

static bool check_sizes(sheet_call *call, const deck_colours *colours) {
    double asked = 0, pips = 0;
    for (size_t i = 0; i < colours->count; i++) {
        asked += colours->pips[i] > 0;
        pips += colours->pips[i];
    }
    return (asked <= DECK_MAX_COLOURS && pips <= DECK_MAX_PIPS) ||
           sheet_fail(call, SHEET_NUM, DECK_PIPS, SHEET_NONE,
                      PHRASE(MSG_DECK_TOO_MANY_PIPS, DECK_MAX_COLOURS, DECK_MAX_PIPS));
}

static bool read_colours(sheet_call *call, deck_colours *out) {
    const sheet_arg *table = &call->arg[DECK_MAKES];
    size_t colours = table->entry ? table->columns : 1;
    double *pips = odds_alloc(call->job, call->rows + 1, colours * sizeof *pips);
    if (!pips) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    double *makes = pips + colours;
    *out = (deck_colours){colours, pips, makes};
    for (size_t i = 0; i < call->rows * colours; i++) {
        makes[i] = sheet_at(table, i);
        if (makes[i] > 1) {
            return sheet_fail(call, SHEET_NUM, DECK_MAKES, i, PHRASE(MSG_DECK_MAKES_TOO_MUCH));
        }
    }
    return read_pips(call, colours, pips) && check_sizes(call, out);
}

bool fn_deckcast(sheet_call *call) {
    deck_list deck;
    deck_colours colours;
    odds_tails tails;
    return deck_check_seen(call) && deck_read_list(call, &deck) && read_colours(call, &colours) &&
           sheet_check(call, deck_chance_to_cast(call->job, &deck, &colours,
                                                 call->arg[DECK_SEEN].number, &tails)) &&
           sheet_give_number(call, tails.done);
}
