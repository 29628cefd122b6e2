#include "core/exact/fraction.h"
#include "sheet/body.h"
#include "sheet/read/scale.h"
#include "sheet/text/format.h"
#include "sheet/text/span.h"

#include <string.h>

/* Few enough that a simple fraction is not mistaken for a percentage of that many digits. */
enum { MAX_PERCENT_DIGITS = 8 };
static const double WORK_PER_RATE = 1500;

static bool give_fraction(sheet_call *call, odds_status status, const char *text) {
    if (status == ODDS_OUT_OF_RANGE || (status == ODDS_OK && strlen(text) > SHEET_MAX_TEXT)) {
        return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                          PHRASE(MSG_FRACTIONS_TOO_LONG, SHEET_MAX_TEXT));
    }
    if (!sheet_check(call, status)) {
        return false;
    }
    sheet_say_text(call, text);
    return sheet_give_said(call);
}

static bool is_word(sheet_cell cell, const uint16_t *word) {
    return cell.kind == CELL_TEXT && sheet_span_is(sheet_trimmed(cell), word);
}

bool fn_hyperfraction(sheet_call *call) {
    const sheet_arg *arg = call->arg, *which = &arg[FRACTIONS_WHICH];
    hyper_table table = {arg[FRACTIONS_WANTED_DRAWN].number, arg[FRACTIONS_OTHER_DRAWN].number,
                         arg[FRACTIONS_WANTED_LEFT].number, arg[FRACTIONS_OTHER_LEFT].number};
    bool at_least = !which->given || is_word(which->cell, u"") || is_word(which->cell, u"atleast");
    bool at_most = is_word(which->cell, u"atmost");
    if (!at_least && !at_most && !is_word(which->cell, u"exactly")) {
        return sheet_fail(call, SHEET_VALUE, FRACTIONS_WHICH, SHEET_NONE,
                          PHRASE(MSG_FRACTIONS_UNKNOWN_WHICH));
    }
    if (!hyper_fits(table)) {
        return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                          PHRASE(MSG_HYPER_DECK_TOO_LARGE, ODDS_MAX_COUNT));
    }
    const char *text = "";
    odds_status status = fraction_of_hyper(call->job, at_most ? hyper_mirror(table) : table,
                                           at_least || at_most, &text);
    return give_fraction(call, status, text);
}

/* A spreadsheet makes 0.7% by dividing 0.7 by 100, which misses the double nearest to 0.007. */
static double as_typed(double rate) {
    bool is_percentage =
        rate < 1 && sheet_round_to_digits(rate * 100, MAX_PERCENT_DIGITS) / 100 == rate;
    return is_percentage ? sheet_round_to_digits(rate, MAX_PERCENT_DIGITS) : rate;
}

bool fn_couponfraction(sheet_call *call) {
    const sheet_arg *rates = &call->arg[FRACTIONS_RATES], *total = &call->arg[FRACTIONS_TOTAL];
    sheet_chances chances;
    if (!sheet_exclusive_chances(call, FRACTIONS_RATES, total, &chances)) {
        return false;
    }
    if (!odds_spend(call->job, WORK_PER_RATE * (double)call->rows)) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    double *typed = odds_alloc(call->job, call->rows, sizeof *typed);
    if (!typed) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    for (size_t row = 0; row < call->rows; row++) {
        typed[row] = as_typed(rates->entry[row]);
        if (rates->entry[row] == 0) {
            return sheet_fail(call, SHEET_NUM, FRACTIONS_RATES, row, PHRASE(MSG_FRACTIONS_NEVER));
        }
    }
    const char *text = "";
    odds_status status = fraction_of_coupon(
        call->job, typed, call->rows, chances.nothing == 0 ? 0 : as_typed(total->number), &text);
    return give_fraction(call, status, text);
}
