#include "sheet/questions.h"

#include "sheet/read/cell.h"
#include "sheet/say/notes.h"
#include "sheet/text/format.h"

#include <math.h>

enum { MEAN_DIGITS = 6 };

static bool prepare(sheet_call *call) {
    if (!call->has_model) {
        call->model = (odds_model){.worst = INFINITY};
        call->recall.found = 0;
        call->has_model = call->function->family->prepare(call, &call->model);
    }
    return call->has_model;
}

bool sheet_check_model(sheet_call *call, odds_status status) {
    if (!sheet_check(call, status) && call->function->family->explain) {
        call->function->family->explain(call, &call->model, status);
    }
    return status == ODDS_OK;
}

bool sheet_ask_exp(sheet_call *call) {
    double mean = 0;
    return prepare(call) && sheet_check_model(call, odds_mean(&call->model, call->job, &mean)) &&
           sheet_give_number(call, mean);
}

bool sheet_ask_sd(sheet_call *call) {
    odds_moments moments;
    return prepare(call) &&
           sheet_check_model(call, odds_mean_and_sd(&call->model, call->job, &moments)) &&
           sheet_give_number(call, moments.sd);
}

bool sheet_ask_prob(sheet_call *call) {
    double tries = floor(sheet_snap(call->arg[COMMON_TRIES].number));
    if (!prepare(call)) {
        return false;
    }
    odds_model model = odds_recalling(&call->model, &call->recall);
    odds_tails tails;
    return sheet_check_model(call, odds_tails_at(&model, call->job, tries, &tails)) &&
           sheet_give_number(call, tails.done);
}

bool sheet_ask_inv(sheet_call *call) {
    double chance = call->arg[COMMON_CHANCE].number, tries = 0;
    if (!prepare(call)) {
        return false;
    }
    odds_model model = odds_recalling(&call->model, &call->recall);
    return sheet_check_model(call, odds_quantile(&model, call->job, chance, &tries)) &&
           sheet_give_number(call, tries);
}

bool sheet_ask_sim(sheet_call *call) {
    double runs = call->arg[COMMON_RUNS].number;
    int64_t seed = (int64_t)call->arg[COMMON_SEED].number;
    odds_sample sample;
    if (!prepare(call) ||
        !sheet_check_model(call, odds_simulate(&call->model, call->job, runs, seed, &sample))) {
        return false;
    }
    sheet_cell row[] = {sheet_number(sample.mean), sheet_number(sample.standard_error)};
    if (runs == 1) {
        sheet_fail(call, SHEET_NUM, COMMON_RUNS, SHEET_NONE, PHRASE(MSG_ONE_RUN));
        row[1] = sheet_error(SHEET_NUM);
    }
    return sheet_give_cells(call, row, 1, 2);
}

bool sheet_ask_info(sheet_call *call) {
    double mean = 0;
    if (!prepare(call) || !sheet_check_model(call, odds_mean(&call->model, call->job, &mean))) {
        return false;
    }
    call->function->family->describe(call, &call->model);
    double shown =
        mean >= 1e5 && mean < 1e12 ? round(mean) : sheet_round_to_digits(mean, MEAN_DIGITS);
    double worst = call->model.worst;
    sheet_say(call, PHRASE(worst > mean && isfinite(worst) ? MSG_MEAN_AND_WORST : MSG_MEAN, shown,
                           worst));
    sheet_say_limit_notes(call, mean);
    return sheet_give_said(call);
}
