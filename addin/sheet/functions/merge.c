/* MERGEMODEL. A piece of the next level takes K attempts, which is a DROP at the chance of success.
 * The pieces that a failure gives back are bought once, and the others K times:
 *
 *     next = kept * piece + K * ((inputs - kept) * piece + fee),
 *
 * where each product is a sum of independent terms. */
#include "core/family/drop/drop.h"
#include "core/model/combine/combine.h"
#include "sheet/body.h"
#include "sheet/read/scale.h"

#include <math.h>

enum { MOST_LEVELS = 100 };

typedef struct {
    drop_item success;
    odds_model attempts;
} merge_level;

static bool check_level(sheet_call *call, size_t level) {
    double inputs = sheet_at(&call->arg[MERGE_INPUTS], level);
    return sheet_at(&call->arg[MERGE_KEPT], level) < inputs ||
           sheet_fail(call, SHEET_NUM, MERGE_KEPT, level, PHRASE(MSG_MERGE_KEEPS_ALL, inputs));
}

static odds_model *next_piece(const sheet_call *call, odds_builder *build, size_t level,
                              odds_model *attempts, odds_model *piece) {
    double kept = sheet_at(&call->arg[MERGE_KEPT], level);
    double lost = sheet_at(&call->arg[MERGE_INPUTS], level) - kept;
    odds_model *attempt[2], *whole[2];
    attempt[0] = odds_compound(build, odds_sure(build, lost), piece);
    attempt[1] = odds_sure(build, sheet_at(&call->arg[MERGE_FEE], level));
    whole[0] = odds_compound(build, odds_sure(build, kept), piece);
    whole[1] = odds_compound(build, attempts, odds_total(build, attempt, 2));
    return odds_total(build, whole, 2);
}

static bool prepare(sheet_call *call, odds_model *model) {
    if (call->rows > MOST_LEVELS) {
        return sheet_fail(call, SHEET_NUM, MERGE_SUCCESS, SHEET_NONE,
                          PHRASE(MSG_MERGE_TOO_MANY_LEVELS, MOST_LEVELS));
    }
    merge_level *levels = odds_alloc(call->job, call->rows, sizeof *levels);
    sheet_chances success;
    if (!levels) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    if (!sheet_separate_chances(call, MERGE_SUCCESS, &call->arg[MERGE_TOTAL], &success)) {
        return false;
    }
    call->as_read = levels;
    odds_builder build = {call->job, ODDS_OK};
    odds_model *piece = odds_sure(&build, call->arg[MERGE_PRICE].number);
    for (size_t i = 0; i < call->rows; i++) {
        if (!check_level(call, i)) {
            return false;
        }
        levels[i].success = (drop_item){
            .chance = success.chance[i], .miss = success.miss[i], .need = 1, .rolls = 1};
        levels[i].attempts = drop_model(&levels[i].success);
        piece = next_piece(call, &build, i, &levels[i].attempts, piece);
    }
    if (piece) {
        *model = *piece;
    }
    return sheet_check(call, build.status);
}

static void describe_level(sheet_call *call, size_t level) {
    const merge_level *levels = call->as_read;
    const sheet_arg *arg = call->arg;
    sheet_say(call, PHRASE(MSG_MERGE_LEVEL, (double)level + 1, sheet_at(&arg[MERGE_INPUTS], level),
                           sheet_at(&arg[MERGE_FEE], level), levels[level].success.chance,
                           sheet_at(&arg[MERGE_KEPT], level)));
}

static void describe(sheet_call *call, const odds_model *model) {
    (void)model;
    sheet_say(call, PHRASE(MSG_MERGE_GOAL, (double)call->rows, call->arg[MERGE_PRICE].number));
    describe_level(call, 0);
    if (call->rows > 1) {
        describe_level(call, call->rows - 1);
    }
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    const merge_level *levels = call->as_read;
    bool is_fractional =
        model->is_fractional && (status == ODDS_FRACTIONAL_COST || status == ODDS_NO_WORST_CASE);
    if ((status == ODDS_TOO_MUCH_WORK || status == ODDS_NO_MEMORY) &&
        !call->arg[COMMON_RUNS].given) {
        sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE, PHRASE(MSG_MERGE_TOO_MANY_STEPS));
    } else if (is_fractional) {
        sheet_fail(call, SHEET_NUM, MERGE_PRICE, SHEET_NONE, PHRASE(MSG_MODELS_FRACTIONAL_AMOUNT));
    }
    for (size_t i = call->rows; i-- > 0;) {
        double fee = sheet_at(&call->arg[MERGE_FEE], i);
        if (status == ODDS_NEVER && levels[i].success.chance == 0) {
            sheet_fail(call, SHEET_NUM, MERGE_SUCCESS, i, PHRASE(MSG_MERGE_NEVER));
        } else if (is_fractional && fee != floor(fee)) {
            sheet_fail(call, SHEET_NUM, MERGE_FEE, i, PHRASE(MSG_MODELS_FRACTIONAL_AMOUNT));
        }
    }
}

const sheet_family merge_family = {.prepare = prepare, .describe = describe, .explain = explain};
