#include "sheet/read/scale.h"

#include "core/numeric/sum.h"
#include "sheet/say/suspect_entries.h"

#include <math.h>

/* Rates fill the total when their sum is this close: below it by rounding alone, above it also by
 * a last digit typed too high. */
static const double SLACK_BELOW = 1e-14, SLACK_ABOVE = 1e-9;

static double whole_of(const sheet_arg *total) {
    return total->given && !total->is_sum ? total->number : 1;
}

bool sheet_fit_rates(const double *rates, size_t count, const sheet_arg *total, sheet_fit *fit) {
    odds_sum sum = {0};
    for (size_t i = 0; i < count; i++) {
        odds_sum_add(&sum, rates[i]);
    }
    double whole = whole_of(total);
    if (isinf(sum.rounded)) {
        *fit = (sheet_fit){.sum = INFINITY, .whole = whole};
        return false;
    }
    double left = ((whole - sum.rounded) - sum.lost) / whole;
    *fit = (sheet_fit){.sum = odds_sum_value(sum), .whole = whole, .nothing = left};
    if (total->is_sum ? fit->sum > 0 : left <= SLACK_BELOW && left >= -SLACK_ABOVE) {
        fit->whole = fit->sum;
        fit->nothing = 0;
    }
    return fit->nothing >= 0;
}

bool sheet_fail_fit(sheet_call *call, size_t slot, size_t entry, const sheet_arg *total,
                    const sheet_fit *fit) {
    if (total->is_sum) {
        return sheet_fail(call, SHEET_NUM, slot, entry, PHRASE(MSG_WEIGHTS_OVERFLOW));
    }
    double whole = whole_of(total);
    size_t date = sheet_find_date(&call->arg[slot]);
    if (date != SHEET_NONE && sheet_at(&call->arg[slot], date) > whole) {
        return sheet_fail(call, SHEET_NUM, slot, date, PHRASE(MSG_OVER_WITH_DATE, whole));
    }
    bool is_of_all = entry == SHEET_NONE && call->arg[slot].rows > 1;
    sheet_message why = whole != 1 ? (is_of_all ? MSG_SUM_OVER_TOTAL : MSG_OVER_TOTAL)
                                   : (is_of_all ? MSG_SUM_OVER_ONE : MSG_OVER_ONE);
    return sheet_fail(call, SHEET_NUM, slot, entry, PHRASE(why, fit->sum, whole));
}

static bool make_chances(sheet_call *call, size_t count, sheet_chances *out) {
    double *room = odds_alloc(call->job, count, 2 * sizeof *room);
    if (!room) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    *out = (sheet_chances){.chance = room, .miss = room + count};
    return true;
}

/* Blames a total row where the rest would fit without it. */
static bool fail_exclusive(sheet_call *call, size_t slot, const sheet_arg *total,
                           const sheet_fit *fit) {
    const sheet_arg *rates = &call->arg[slot];
    size_t last = rates->entry ? sheet_find_total_row(rates) : SHEET_NONE;
    sheet_fit rest;
    if (last != SHEET_NONE && !total->is_sum && sheet_fit_rates(rates->entry, last, total, &rest)) {
        return sheet_fail(call, SHEET_NUM, slot, last,
                          PHRASE(MSG_OVER_WITH_TOTAL_ROW, fit->sum, fit->whole));
    }
    return sheet_fail_fit(call, slot, SHEET_NONE, total, fit);
}

/* Where one rate is most of a rounded sum, their difference would cancel. */
static double sum_of_others(const double *rates, size_t count, size_t left_out) {
    odds_sum others = {0};
    for (size_t i = 0; i < count; i++) {
        odds_sum_add(&others, i == left_out ? 0 : rates[i]);
    }
    return odds_sum_value(others);
}

bool sheet_exclusive_chances(sheet_call *call, size_t slot, const sheet_arg *total,
                             sheet_chances *out) {
    const sheet_arg *arg = &call->arg[slot];
    const double *rates = arg->entry ? arg->entry : &arg->number;
    size_t count = arg->entry ? arg->rows : 1;
    sheet_fit fit;
    if (!sheet_fit_rates(rates, count, total, &fit)) {
        return fail_exclusive(call, slot, total, &fit);
    }
    if (!make_chances(call, count, out)) {
        return false;
    }
    out->nothing = fit.nothing;
    for (size_t i = 0; i < count; i++) {
        out->chance[i] = rates[i] / fit.whole;
        bool would_cancel = fit.nothing == 0 && out->chance[i] > 0.5;
        double rest = would_cancel ? sum_of_others(rates, count, i) : fit.whole - rates[i];
        out->miss[i] = rest / fit.whole;
    }
    return true;
}

bool sheet_separate_chances(sheet_call *call, size_t slot, const sheet_arg *total,
                            sheet_chances *out) {
    const sheet_arg *arg = &call->arg[slot];
    if (!make_chances(call, arg->rows, out)) {
        return false;
    }
    bool is_curve = call->function->pool[slot].shape == SHAPE_STEPS;
    double whole = whole_of(total), least_miss = is_curve ? -SLACK_BELOW : -SLACK_ABOVE;
    for (size_t i = 0; i < arg->rows; i++) {
        double rate = sheet_at(arg, i), miss = (whole - rate) / whole;
        if (miss < least_miss) {
            return sheet_fail_fit(call, slot, i, total, &(sheet_fit){.sum = rate, .whole = whole});
        }
        out->chance[i] = miss <= SLACK_BELOW ? 1 : rate / whole;
        out->miss[i] = miss <= SLACK_BELOW ? 0 : miss;
    }
    return true;
}
