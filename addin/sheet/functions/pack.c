/* The PACK family. */
#include "core/family/pack/pack.h"
#include "sheet/body.h"
#include "sheet/model/prepare.h"

static pack_rules rules_of(const sheet_call *call) {
    const sheet_arg *arg = call->arg;
    return (pack_rules){.kinds = arg[PACK_KINDS].number,
                        .size = arg[PACK_SIZE].number,
                        .have = arg[PACK_HAVE].number,
                        .goal = arg[arg[PACK_ANY].given ? PACK_ANY : PACK_KINDS].number,
                        .fill = arg[PACK_FILL].number};
}

static bool fail_past_kinds(sheet_call *call, size_t slot, sheet_message why) {
    return sheet_fail(call, SHEET_NUM, slot, SHEET_NONE, PHRASE(why, call->arg[PACK_KINDS].number));
}

static bool prepare(sheet_call *call, odds_model *model) {
    pack_rules rules = rules_of(call);
    if (rules.size > rules.kinds) {
        return fail_past_kinds(call, PACK_SIZE, MSG_PACK_SIZE_TOO_LARGE);
    }
    if (rules.have > rules.kinds) {
        return fail_past_kinds(call, PACK_HAVE, MSG_PACK_HAVE_TOO_MANY);
    }
    if (rules.goal > rules.kinds) {
        return fail_past_kinds(call, PACK_ANY, MSG_PACK_ANY_TOO_MANY);
    }
    return sheet_check(call, pack_model(&rules, call->job, model));
}

static void describe(sheet_call *call, const odds_model *model) {
    pack_rules rules = rules_of(call);
    sheet_say(call, PHRASE(MSG_PACK_ALBUM, rules.kinds));
    sheet_say(call, PHRASE(rules.fill == 1 ? MSG_PACK_FULL_SLOTS : MSG_PACK_CHANCE_SLOTS,
                           rules.size, rules.fill));
    sheet_say(call, PHRASE(model->worst > 0 ? MSG_PACK_GOAL : MSG_PACK_ALREADY_DONE, rules.have,
                           rules.goal));
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    (void)model;
    if (status == ODDS_NEVER) {
        sheet_fail(call, SHEET_NUM, PACK_FILL, SHEET_NONE, PHRASE(MSG_PACK_NEVER));
    } else if (status == ODDS_TOO_MUCH_WORK || status == ODDS_NO_MEMORY) {
        sheet_fail(call, SHEET_NUM, PACK_KINDS, SHEET_NONE, PHRASE(MSG_PACK_TOO_LARGE));
    }
}

static bool count(sheet_call *call, double packs, double *mean) {
    pack_rules rules = rules_of(call);
    *mean = pack_mean_owned(&rules, packs);
    return sheet_prepare(call);
}

const sheet_family pack_family = {
    .prepare = prepare, .describe = describe, .explain = explain, .count = count};
