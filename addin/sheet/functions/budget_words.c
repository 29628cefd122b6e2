#include "sheet/functions/budget_words.h"
#include "sheet/body.h"

void sheet_explain_budget(sheet_call *call, const odds_model *model, odds_status status,
                          size_t cost_slot, chain_steps steps) {
    if (status == ODDS_UNREACHABLE) {
        sheet_fail(call, SHEET_NUM, COMMON_CHANCE, SHEET_NONE,
                   PHRASE(MSG_CHAIN_FEW_FINISH, model->ever));
    }
    if ((status != ODDS_TOO_MUCH_WORK && status != ODDS_NO_MEMORY) || !steps.was_asked) {
        return;
    }
    if (steps.dearest > steps.unit) {
        sheet_fail(call, SHEET_NUM, cost_slot, SHEET_NONE,
                   PHRASE(MSG_CHAIN_UNIT_TOO_FINE, steps.unit));
    } else {
        sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE, PHRASE(MSG_CHAIN_TOO_MANY_STEPS));
    }
}
