#include "sheet/model/questions.h"

#include "core/numeric/whole.h"
#include "sheet/body.h"
#include "sheet/model/limit_notes.h"
#include "sheet/model/prepare.h"
#include "sheet/text/format.h"

#include <math.h>

enum { MEAN_DIGITS = 6 };

double sheet_whole_tries(double tries) {
    return floor(odds_snap(tries));
}

bool sheet_ask_exp(sheet_call *call) {
    double mean = 0;
    return sheet_prepare(call) &&
           sheet_check_model(call, odds_mean(&call->model, call->job, &mean)) &&
           sheet_give_number(call, mean);
}

bool sheet_ask_sd(sheet_call *call) {
    odds_moments moments;
    return sheet_prepare(call) &&
           sheet_check_model(call, odds_mean_and_sd(&call->model, call->job, &moments)) &&
           sheet_give_number(call, moments.sd);
}

static bool find_tails(sheet_call *call, odds_tails *tails) {
    double tries = sheet_whole_tries(call->arg[COMMON_TRIES].number);
    if (!sheet_prepare(call)) {
        return false;
    }
    return sheet_check_model(call, odds_tails_at(&call->model, call->job, tries, tails));
}

bool sheet_ask_prob(sheet_call *call) {
    odds_tails tails;
    call->job->ignores_far_tail = true;
    return find_tails(call, &tails) && sheet_give_number(call, tails.done);
}

bool sheet_ask_miss(sheet_call *call) {
    odds_tails tails;
    return find_tails(call, &tails) && sheet_give_number(call, tails.pending);
}

bool sheet_ask_count(sheet_call *call) {
    const sheet_family *family = call->function->family;
    double tries = sheet_whole_tries(call->arg[COMMON_TRIES].number), mean = 0;
    if (!family->count) {
        return sheet_fail(call, SHEET_VALUE, SHEET_NONE, SHEET_NONE, PHRASE(MSG_MODELS_NO_COUNT));
    }
    return family->count(call, tries, &mean) && sheet_give_number(call, mean);
}

bool sheet_ask_inv(sheet_call *call) {
    double chance = call->arg[COMMON_CHANCE].number, tries = 0;
    if (!sheet_prepare(call)) {
        return false;
    }
    return sheet_check_model(call, odds_quantile(&call->model, call->job, chance, &tries)) &&
           sheet_give_number(call, tries);
}

bool sheet_ask_sim(sheet_call *call) {
    double runs = call->arg[COMMON_RUNS].number;
    int64_t seed = (int64_t)call->arg[COMMON_SEED].number;
    odds_sample sample;
    if (!sheet_prepare(call) ||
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

void sheet_say_mean(sheet_call *call, double mean) {
    double shown =
        mean >= 1e5 && mean < 1e12 ? round(mean) : sheet_round_to_digits(mean, MEAN_DIGITS);
    double worst = call->model.worst;
    sheet_say(call, PHRASE(worst > mean && isfinite(worst) ? MSG_MEAN_AND_WORST : MSG_MEAN, shown,
                           worst));
}

bool sheet_ask_info(sheet_call *call) {
    double mean = 0;
    if (!sheet_prepare(call) ||
        !sheet_check_model(call, odds_mean(&call->model, call->job, &mean))) {
        return false;
    }
    call->function->family->describe(call, &call->model);
    sheet_say_mean(call, mean);
    sheet_say_limit_notes(call, mean);
    return sheet_give_said(call);
}
