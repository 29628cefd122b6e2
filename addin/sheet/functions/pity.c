/* PITY's six questions, PITYRATE, and the curve with its two solvers. */
#include "core/family/pity/pity.h"

#include "core/family/pity/ramp.h"
#include "core/numeric/whole.h"
#include "sheet/body.h"
#include "sheet/functions/pity_rates.h"
#include "sheet/read/cell.h"

#include <math.h>

enum { CHANCE, AFTER_WIN, AFTER_LOSS, TABLE_COLUMNS };

static const double WORK_PER_ENTRY = 4;

static bool is_table(const sheet_arg *featured) {
    return featured->entry && featured->columns > 1;
}

static size_t count_states(const sheet_arg *featured) {
    return featured->entry ? featured->rows : 1;
}

static double featured_chance(const sheet_arg *featured, size_t state) {
    return sheet_at(featured, is_table(featured) ? state * TABLE_COLUMNS : state);
}

static bool read_next_state(sheet_call *call, size_t entry, size_t *state) {
    const sheet_arg *table = &call->arg[PITY_FEATURED];
    double number = odds_snap(table->entry[entry]);
    if (number != floor(number) || number >= (double)table->rows) {
        return sheet_fail(call, SHEET_NUM, PITY_FEATURED, entry,
                          PHRASE(MSG_PITY_NO_SUCH_STATE, (double)table->rows - 1));
    }
    *state = (size_t)number;
    return true;
}

/* A list is the table in which a win leads to state 0 and a loss to the next state. */
static bool read_state(sheet_call *call, size_t row, pity_state *state) {
    const sheet_arg *featured = &call->arg[PITY_FEATURED];
    size_t entry = is_table(featured) ? row * TABLE_COLUMNS : row;
    *state = (pity_state){featured_chance(featured, row), 0,
                          row + 1 < count_states(featured) ? row + 1 : row};
    if (state->chance > 1) {
        return sheet_fail(call, SHEET_NUM, PITY_FEATURED, entry, PHRASE(MSG_NOT_A_CHANCE));
    }
    return !is_table(featured) || (read_next_state(call, entry + AFTER_WIN, &state->after_win) &&
                                   read_next_state(call, entry + AFTER_LOSS, &state->after_loss));
}

static bool read_states(sheet_call *call, pity_rules *rules) {
    const sheet_arg *featured = &call->arg[PITY_FEATURED];
    if (is_table(featured) && (featured->columns != TABLE_COLUMNS || featured->rows < 2)) {
        return sheet_fail(
            call, SHEET_VALUE, PITY_FEATURED, SHEET_NONE,
            PHRASE(MSG_PITY_NOT_A_STATE_TABLE, (double)featured->rows, (double)featured->columns));
    }
    rules->states = count_states(featured);
    pity_state *state = odds_alloc(call->job, rules->states, sizeof *state);
    if (!state) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    for (size_t row = 0; row < rules->states; row++) {
        if (!read_state(call, row, &state[row])) {
            return false;
        }
    }
    rules->state = state;
    return true;
}

static bool read_banner(sheet_call *call, pity_rules *rules) {
    double entries = (double)(call->rows + count_states(&call->arg[PITY_FEATURED]));
    sheet_chances curve;
    if (!odds_spend(call->job, WORK_PER_ENTRY * entries)) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    size_t pulls = 0;
    if (!pity_read_rates(call, &curve, &pulls)) {
        return false;
    }
    *rules = (pity_rules){
        .rate = curve.chance, .miss = curve.miss, .pulls = pulls, .copies = 1, .batch = 1};
    return read_states(call, rules);
}

static bool read_player(sheet_call *call, pity_rules *rules) {
    const sheet_arg *arg = call->arg;
    double sure = pity_sure_pull(rules->miss, rules->pulls);
    double losses = arg[PITY_LOSSES].number, last_state = (double)rules->states - 1;
    rules->copies = arg[PITY_COPIES].number;
    rules->pity = arg[PITY_PITY].number;
    rules->losses = (size_t)fmin(losses, last_state);
    rules->spark = arg[PITY_SPARK].number;
    rules->spent = rules->spark > 0 ? arg[PITY_SPENT].number : 0;
    rules->batch = arg[PITY_BATCH].number;
    rules->share = arg[PITY_SHARE].number;
    rules->sure_at = arg[PITY_SURE_AT].number;
    rules->sure_after = arg[PITY_SURE_AFTER].number;
    if (rules->pity >= sure) {
        return sheet_fail(call, SHEET_NUM, PITY_PITY, SHEET_NONE,
                          PHRASE(MSG_PITY_PAST_SURE_PULL, sure, sure - 1));
    }
    if (is_table(&arg[PITY_FEATURED]) && losses > last_state) {
        return sheet_fail(call, SHEET_NUM, PITY_LOSSES, SHEET_NONE,
                          PHRASE(MSG_PITY_NO_SUCH_STATE, last_state));
    }
    if (rules->spark > 0 && rules->spent >= rules->spark) {
        return sheet_fail(call, SHEET_NUM, PITY_SPENT, SHEET_NONE,
                          PHRASE(MSG_PITY_SPENT_TOO_MANY, rules->spark));
    }
    return true;
}

static bool check(sheet_call *call) {
    pity_rules rules = {0};
    return read_banner(call, &rules) && read_player(call, &rules);
}

static bool has_rare_rules(const sheet_call *call) {
    const sheet_arg *arg = call->arg;
    return arg[PITY_SHARE].given || arg[PITY_SURE_AT].given || arg[PITY_SURE_AFTER].given;
}

static bool prepare(sheet_call *call, odds_model *model) {
    pity_rules rules = {0};
    if (!read_banner(call, &rules) || !read_player(call, &rules)) {
        return false;
    }
    odds_status status = pity_prepare(&rules, call->job, model);
    if (status == ODDS_TOO_MUCH_WORK && has_rare_rules(call)) {
        return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                          PHRASE(MSG_PITY_TOO_MANY_STATES, PITY_MAX_STATES));
    }
    return sheet_check(call, status);
}

/* Its questions are not those that the table's hints describe. */
static bool count(sheet_call *call, double tries, double *mean) {
    call->job->questions = call->job->furthest_tries = 0;
    call->job->ignores_far_tail = true;
    odds_mark mark = odds_take_mark(call->job);
    pity_rules rules = {0};
    bool ok = read_banner(call, &rules) && read_player(call, &rules) &&
              sheet_check(call, pity_mean_copies(&rules, call->job, tries, mean));
    odds_release(call->job, mark);
    return ok;
}

/* For a banner that `prepare` has accepted. False only if memory has run out. */
static bool scale_curve(sheet_call *call, sheet_chances *curve, size_t *used) {
    if (!pity_read_rates(call, curve, used)) {
        return false;
    }
    *used = (size_t)fmin(pity_sure_pull(curve->miss, *used), (double)*used);
    return true;
}

static void describe_curve(sheet_call *call) {
    sheet_chances curve;
    size_t used = 0, flat = 1;
    if (!scale_curve(call, &curve, &used)) {
        return;
    }
    const double *rate = curve.chance;
    while (flat < used && rate[flat] == rate[0]) {
        flat++;
    }
    if (flat == used) {
        sheet_say(call, PHRASE(MSG_PITY_FLAT, rate[0]));
    } else {
        sheet_say(call, PHRASE(MSG_PITY_STARTS, rate[0]));
        if (flat + 1 < used) {
            sheet_say(call, PHRASE(MSG_PITY_CHANGES, (double)flat + 1, rate[flat]));
        }
        sheet_say(call, curve.miss[used - 1] == 0
                            ? PHRASE(MSG_PITY_ENDS_SURE, (double)used)
                            : PHRASE(MSG_PITY_ENDS_OPEN, (double)used, rate[used - 1]));
    }
    if (used > 1 && used < call->rows && !call->arg[PITY_AT].given) {
        sheet_say(call, PHRASE(MSG_PITY_UNUSED_ENTRIES, (double)(call->rows - used)));
    }
}

static void describe_ramp(sheet_call *call) {
    const sheet_arg *arg = call->arg;
    double soft = arg[PITY_MODEL_SOFT].number, hard = arg[PITY_MODEL_HARD].number;
    double whole = arg[PITY_TOTAL].given ? arg[PITY_TOTAL].number : 1;
    if (arg[PITY_CAP].given && arg[PITY_CAP].number < whole) {
        sheet_say(call, PHRASE(MSG_PITY_CAPPED, arg[PITY_CAP].number / whole));
    }
    if (hard > 0 && soft >= hard) {
        sheet_say(call, PHRASE(MSG_PITY_SOFT_PAST_HARD, soft, hard));
    }
}

static void describe_rare_rules(sheet_call *call) {
    double share = call->arg[PITY_SHARE].number;
    double at = call->arg[PITY_SURE_AT].number, after = call->arg[PITY_SURE_AFTER].number;
    if (share > 0 && share < 1) {
        sheet_say(call, PHRASE(MSG_PITY_SHARED_WINS, share));
    }
    if (at > 0) {
        sheet_say(call, PHRASE(MSG_PITY_COPY_AT, at));
    }
    if (after > 0) {
        sheet_say(call, at > 0 && after + 1 >= at ? PHRASE(MSG_PITY_SURE_AFTER_UNUSED)
                                                  : PHRASE(MSG_PITY_COPY_AFTER, after));
    }
}

static void describe_featured(sheet_call *call) {
    const sheet_arg *featured = &call->arg[PITY_FEATURED];
    size_t states = count_states(featured);
    double losses = call->arg[PITY_LOSSES].number;
    double first = featured_chance(featured, 0), last = featured_chance(featured, states - 1);
    double now = featured_chance(featured, (size_t)fmin(losses, (double)states - 1));
    if (is_table(featured)) {
        sheet_say(call, PHRASE(MSG_PITY_STATE_TABLE, (double)states, losses, now));
    } else if (states == 1) {
        sheet_say(call, first == 1 ? PHRASE(MSG_PITY_ALL_WANTED) : PHRASE(MSG_PITY_SHARE, first));
    } else {
        sheet_say(call, PHRASE(MSG_PITY_BY_LOSSES, first, (double)states - 1, last));
        if (losses > 0) {
            sheet_say(call, PHRASE(MSG_PITY_LOSSES_NOW, losses, now));
        }
    }
}

static void describe(sheet_call *call, const odds_model *model) {
    (void)model;
    const sheet_arg *arg = call->arg;
    describe_curve(call);
    describe_ramp(call);
    describe_featured(call);
    describe_rare_rules(call);
    sheet_say(call, PHRASE(MSG_PITY_GOAL, arg[PITY_COPIES].number));
    if (arg[PITY_PITY].number > 0) {
        sheet_say(call, PHRASE(MSG_PITY_MISSED, arg[PITY_PITY].number));
    }
    if (arg[PITY_SPARK].number > 0) {
        sheet_say(call, PHRASE(MSG_PITY_SPARKS, arg[PITY_SPARK].number,
                               arg[PITY_SPARK].number - arg[PITY_SPENT].number));
    } else if (arg[PITY_SPENT].number > 0) {
        sheet_say(call, PHRASE(MSG_PITY_SPENT_UNUSED));
    }
    if (arg[PITY_BATCH].number > 1) {
        sheet_say(call, PHRASE(MSG_PITY_BATCHES, arg[PITY_BATCH].number));
    }
}

static void explain_never(sheet_call *call) {
    const sheet_arg *featured = &call->arg[PITY_FEATURED];
    sheet_chances curve;
    size_t used = 0;
    if (!scale_curve(call, &curve, &used)) {
        return;
    }
    if (curve.chance[used - 1] == 0) {
        bool has_list = call->arg[PITY_RATES].given;
        sheet_fail(call, SHEET_NUM, has_list ? PITY_RATES : PITY_MODEL_BASE, call->rows - 1,
                   PHRASE(MSG_PITY_ENDS_AT_ZERO));
    } else if (is_table(featured)) {
        sheet_fail(call, SHEET_NUM, PITY_FEATURED, SHEET_NONE, PHRASE(MSG_PITY_DEAD_END));
    } else {
        sheet_fail(call, SHEET_NUM, PITY_FEATURED, count_states(featured) - 1,
                   PHRASE(MSG_PITY_NEVER_WANTED));
    }
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    if (status == ODDS_NEVER) {
        explain_never(call);
    } else if (status == ODDS_UNREACHABLE) {
        sheet_fail(call, SHEET_NUM, COMMON_CHANCE, SHEET_NONE,
                   PHRASE(MSG_PITY_FEW_FINISH, model->ever));
    } else if (status == ODDS_TOO_MUCH_WORK && !call->arg[COMMON_RUNS].given) {
        sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE, PHRASE(MSG_PITY_TOO_MUCH_WORK));
    }
}

const sheet_family pity_family = {
    .prepare = prepare, .describe = describe, .explain = explain, .count = count, .check = check};

bool fn_pityrate(sheet_call *call) {
    pity_rules rules = {0};
    double rate = 0;
    return read_banner(call, &rules) &&
           sheet_check(call, pity_overall_rate(&rules, call->job, &rate)) &&
           sheet_give_number(call, rate);
}

static pity_ramp read_ramp(const sheet_call *call) {
    const sheet_arg *arg = call->arg;
    return (pity_ramp){.base = arg[PITY_BASE].number,
                       .step = arg[PITY_STEP].number,
                       .hard = arg[PITY_HARD].number,
                       .soft = arg[PITY_SOFT].number};
}

bool fn_pitycurve(sheet_call *call) {
    pity_ramp ramp = read_ramp(call);
    double length = pity_ramp_length(&ramp);
    if (length > PITY_LONGEST_CURVE) {
        return sheet_fail(call, SHEET_NUM, ramp.hard > 0 ? PITY_HARD : PITY_STEP, SHEET_NONE,
                          PHRASE(MSG_PITY_CURVE_TOO_LONG, PITY_LONGEST_CURVE));
    }
    double *rate = odds_alloc(call->job, (size_t)length, sizeof *rate);
    if (!rate) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    for (size_t k = 0; k < (size_t)length; k++) {
        rate[k] = pity_ramp_rate(&ramp, (double)k + 1);
    }
    return sheet_give_numbers(call, rate, (size_t)length, 1);
}

bool fn_pitybase(sheet_call *call) {
    pity_ramp ramp = read_ramp(call);
    double base = 0;
    odds_status status = pity_solve_base(&ramp, call->job, call->arg[PITY_OVERALL].number, &base);
    if (status == ODDS_UNREACHABLE) {
        return sheet_fail(call, SHEET_NUM, PITY_OVERALL, SHEET_NONE,
                          PHRASE(MSG_PITY_PITY_GIVES_MORE));
    }
    return sheet_check(call, status) && sheet_give_number(call, base);
}

bool fn_pityprd(sheet_call *call) {
    double constant = 0;
    odds_status status = pity_solve_prd(call->job, call->arg[PITY_OVERALL].number, &constant);
    if (status == ODDS_OUT_OF_RANGE) {
        return sheet_fail(call, SHEET_NUM, PITY_OVERALL, SHEET_NONE,
                          PHRASE(MSG_PITY_CONSTANT_TOO_SMALL));
    }
    return sheet_check(call, status) && sheet_give_number(call, constant);
}
