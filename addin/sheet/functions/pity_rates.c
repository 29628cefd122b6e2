#include "sheet/functions/pity_rates.h"

#include "core/family/pity/ramp.h"

#include <math.h>

static const double WORK_PER_PULL = 6;

/* A curve's entry this near 1 is 1. */
static const double NEARLY_SURE = 1e-14;

static double whole_of(const sheet_call *call) {
    return call->arg[PITY_TOTAL].given ? call->arg[PITY_TOTAL].number : 1;
}

static bool fits_total(sheet_call *call, size_t slot) {
    const sheet_arg *arg = &call->arg[slot], *total = &call->arg[PITY_TOTAL];
    for (size_t row = 0; arg->given && row < arg->rows; row++) {
        double rate = sheet_at(arg, row);
        if (rate > whole_of(call) * (1 + NEARLY_SURE)) {
            return sheet_fail_fit(call, slot, row, total,
                                  &(sheet_fit){.sum = rate, .whole = whole_of(call)});
        }
    }
    return true;
}

static bool make_curve(sheet_call *call, size_t slot, double length, sheet_chances *curve,
                       size_t *pulls) {
    if (length > PITY_LONGEST_CURVE) {
        return sheet_fail(call, SHEET_NUM, slot, SHEET_NONE,
                          PHRASE(MSG_PITY_CURVE_TOO_LONG, PITY_LONGEST_CURVE));
    }
    *pulls = (size_t)length;
    curve->chance = odds_alloc(call->job, *pulls, 2 * sizeof *curve->chance);
    if (!curve->chance) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    curve->miss = curve->chance + *pulls;
    return odds_spend(call->job, WORK_PER_PULL * length) ||
           sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
}

/* `rate` is out of the total. */
static void set_pull(const sheet_chances *curve, size_t pull, double rate, double whole) {
    double miss = (whole - rate) / whole;
    curve->chance[pull - 1] = miss <= NEARLY_SURE ? 1 : rate / whole;
    curve->miss[pull - 1] = miss <= NEARLY_SURE ? 0 : miss;
}

static double cap_of(const sheet_call *call) {
    return call->arg[PITY_CAP].given ? call->arg[PITY_CAP].number : whole_of(call);
}

static bool read_ramp(sheet_call *call, sheet_chances *curve, size_t *pulls) {
    const sheet_arg *arg = call->arg;
    double whole = whole_of(call), cap = cap_of(call);
    double base = arg[PITY_MODEL_BASE].number, step = arg[PITY_MODEL_STEP].number;
    double soft = arg[PITY_MODEL_SOFT].number, hard = arg[PITY_MODEL_HARD].number;

    /* Out of the cap, the ramp is as long as it takes to reach that. */
    pity_ramp ramp = {.base = base / cap, .step = step / cap, .hard = hard, .soft = soft};
    bool runs_to_hard = hard > 0 && cap < whole;
    if (!fits_total(call, PITY_MODEL_BASE) || !fits_total(call, PITY_MODEL_STEP) ||
        !make_curve(call, hard > 0 ? PITY_MODEL_HARD : PITY_MODEL_STEP,
                    runs_to_hard ? hard : pity_ramp_length(&ramp), curve, pulls)) {
        return false;
    }
    for (size_t pull = 1; pull <= *pulls; pull++) {
        double rate =
            base + (soft > 0 && (double)pull >= soft ? step * ((double)pull - soft + 1) : 0);
        set_pull(curve, pull, hard > 0 && (double)pull >= hard ? whole : fmin(rate, cap), whole);
    }
    return true;
}

static double corner_of(const sheet_call *call, size_t row) {
    return call->arg[PITY_AT].given ? sheet_at(&call->arg[PITY_AT], row) : (double)row + 1;
}

static bool read_corners(sheet_call *call, sheet_chances *curve, size_t *pulls) {
    for (size_t row = 0; row < call->rows; row++) {
        if (corner_of(call, row) <= (row > 0 ? corner_of(call, row - 1) : 0)) {
            return sheet_fail(call, SHEET_NUM, PITY_AT, row, PHRASE(MSG_PITY_CORNERS_RISE));
        }
    }
    if (!(call->arg[PITY_CAP].given || fits_total(call, PITY_RATES)) ||
        !make_curve(call, PITY_AT, corner_of(call, call->rows - 1), curve, pulls)) {
        return false;
    }
    const double *rates = call->arg[PITY_RATES].entry;
    for (size_t pull = 1, next = 0; pull <= *pulls; pull++) {
        next += (double)pull > corner_of(call, next);
        double rate = rates[next], to_go = corner_of(call, next) - (double)pull;
        if (next > 0 && to_go > 0) {
            double span = corner_of(call, next) - corner_of(call, next - 1);
            double from = rates[next - 1];

            /* Up from the lower end, so that nothing cancels and a level stretch stays level. */
            rate =
                fmin(from, rate) + fabs(rate - from) * (from > rate ? to_go : span - to_go) / span;
        }
        set_pull(curve, pull, fmin(rate, cap_of(call)), whole_of(call));
    }
    return true;
}

bool pity_read_rates(sheet_call *call, sheet_chances *curve, size_t *pulls) {
    const sheet_arg *arg = call->arg;
    if (arg[PITY_RATES].given && !arg[PITY_AT].given && !arg[PITY_CAP].given) {
        *pulls = call->rows;
        return sheet_separate_chances(call, PITY_RATES, &arg[PITY_TOTAL], curve);
    }
    return fits_total(call, PITY_CAP) &&
           (arg[PITY_RATES].given ? read_corners : read_ramp)(call, curve, pulls);
}
