#include "sheet/functions/set_goal.h"

bool set_goal_read(sheet_call *call, set_slots slots, set_goal *out) {
    *out = (set_goal){.missing = odds_alloc(call->job, call->rows, sizeof *out->missing)};
    if (!out->missing) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    for (size_t row = 0; row < call->rows; row++) {
        double need = sheet_at(&call->arg[slots.need], row);
        double have = sheet_at(&call->arg[slots.have], row);
        out->missing[row] = need > have ? need - have : 0;
        out->wanted += need > 0;
        out->finished += need > 0 && have >= need;
    }
    if (out->wanted == 0) {
        return sheet_fail(call, SHEET_NUM, slots.need, SHEET_NONE, PHRASE(MSG_SET_NONE_WANTED));
    }
    const sheet_arg *any = &call->arg[slots.any];
    if (any->given && any->number > (double)out->wanted) {
        return sheet_fail(call, SHEET_NUM, slots.any, SHEET_NONE,
                          PHRASE(MSG_SET_ANY_TOO_MANY, (double)out->wanted));
    }
    out->goal = any->given ? (size_t)any->number : out->wanted;
    out->rows_to_finish = out->goal > out->finished ? out->goal - out->finished : 0;
    return true;
}

static void say_what_is_missing(sheet_call *call, const set_goal *goal, const double *chance) {
    size_t open = goal->wanted - goal->finished, rarest = SHEET_NONE;
    double copies = 0, highest = 0;
    for (size_t row = 0; row < call->rows; row++) {
        if (goal->missing[row] > 0) {
            copies += goal->missing[row];
            highest = chance[row] > highest ? chance[row] : highest;
            rarest = rarest == SHEET_NONE || chance[row] < chance[rarest] ? row : rarest;
        }
    }
    if (copies > (double)open) {
        sheet_say(call, PHRASE(MSG_SET_COPIES_MISSING, copies));
    }
    if (chance[rarest] < highest) {
        sheet_say(call, PHRASE(MSG_SET_RAREST, sheet_place(call, rarest), chance[rarest]));
    } else {
        sheet_say(call, PHRASE(MSG_SET_ALL_ALIKE, highest));
    }
}

void set_goal_describe(sheet_call *call, const set_goal *goal, const double *chance) {
    sheet_message aim = goal->goal < goal->wanted ? MSG_SET_GOAL_ANY
                        : goal->wanted == 1       ? MSG_SET_GOAL_ONE
                                                  : MSG_SET_GOAL_ALL;
    sheet_say(call, PHRASE(aim, (double)goal->wanted, (double)goal->goal));
    if (goal->wanted < call->rows) {
        sheet_say(call, PHRASE(MSG_SET_UNWANTED, (double)(call->rows - goal->wanted)));
    }
    if (goal->rows_to_finish == 0) {
        sheet_say(call, PHRASE(MSG_SET_ALREADY_DONE));
        return;
    }
    if (goal->finished > 0) {
        sheet_say(call, PHRASE(MSG_SET_FINISHED, (double)goal->finished));
    }
    say_what_is_missing(call, goal, chance);
}

void set_goal_explain_never(sheet_call *call, set_slots slots, const set_goal *goal,
                            const double *chance) {
    for (size_t row = 0; row < call->rows; row++) {
        if (goal->missing[row] > 0 && chance[row] == 0) {
            sheet_fail(call, SHEET_NUM, slots.rates, row, PHRASE(MSG_SET_NEVER_DROPS));
            return;
        }
    }
}
