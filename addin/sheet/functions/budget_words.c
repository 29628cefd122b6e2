#include "sheet/functions/budget_words.h"

#include "sheet/text/format.h"

enum { SD_DIGITS = 6, GROWTH_DIGITS = 2 };

/* The SDs are not sure to show less. */
static const double LEAST_GROWTH = 1e-8;

static bool is_cause_known(const sheet_call *call) {
    return call->whole ? is_cause_known(call->whole) : call->is_cause_known;
}

void sheet_explain_budget(sheet_call *call, const odds_model *model, odds_status status,
                          size_t cost_slot, chain_steps steps) {
    if (status == ODDS_UNREACHABLE) {
        sheet_fail(call, SHEET_NUM, COMMON_CHANCE, SHEET_NONE,
                   PHRASE(MSG_CHAIN_FEW_FINISH, model->ever));
    }
    if ((status != ODDS_TOO_MUCH_WORK && status != ODDS_NO_MEMORY) || !steps.was_asked ||
        is_cause_known(call)) {
        return;
    }
    double unit = chain_unit_that_fits(steps.model, call->job);
    bool is_model = call->function->returns == RETURNS_MODEL;
    if (unit > 0) {
        sheet_fail(call, SHEET_NUM, cost_slot, SHEET_NONE,
                   PHRASE(is_model ? MSG_CHAIN_GIVE_UNIT : MSG_CHAIN_ASK_MODEL, steps.unit, unit));
    } else {
        sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE, PHRASE(MSG_CHAIN_TOO_MANY_STEPS));
    }
}

void sheet_describe_unit(sheet_call *call, const odds_model *chain) {
    chain_facts facts = chain_facts_of(chain);
    double unit = facts.rules->unit, before = 0;
    if (unit == 0) {
        return;
    }
    sheet_say(call, PHRASE(facts.is_rounded ? MSG_CHAIN_ROUNDED : MSG_CHAIN_NOT_ROUNDED, unit));
    odds_model model = *chain;
    odds_moments after;
    if (!facts.is_rounded || odds_mean_and_sd(&model, call->job, &after) != ODDS_OK ||
        chain_unrounded_sd(chain, call->job, &before) != ODDS_OK) {
        return;
    }
    double growth = before > 0 ? after.sd / before - 1 : 1;
    sheet_message how = before == 0             ? MSG_CHAIN_SD_MADE
                        : growth < LEAST_GROWTH ? MSG_CHAIN_SD_KEPT
                                                : MSG_CHAIN_SD_GREW;
    sheet_say(call, PHRASE(how, sheet_round_to_digits(after.sd, SD_DIGITS),
                           growth < LEAST_GROWTH ? LEAST_GROWTH
                                                 : sheet_round_to_digits(growth, GROWTH_DIGITS)));
}
