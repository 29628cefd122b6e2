#include "sheet/model/limit_notes.h"

#include "core/numeric/search.h"
#include "sheet/body.h"
#include "sheet/model/prepare.h"
#include "sheet/text/format.h"

#include <math.h>

/* Few players need more than this many times the mean: 1 in 20,000 where T is geometric. */
static const double FAR_TAIL = 10;

/* Enough halvings of that span to give the limit to two digits. */
enum { HALVINGS = 12 };

/* SIM's limit is worth a note below this many runs, and is found from a few trial runs. */
static const double AMPLE_RUNS = 1e5, TRIAL_WORK = 2e6, MOST_TRIAL_WORK = ODDS_WORK_LIMIT / 64;
enum { TRIAL_RUNS = 16 };

/* As a fresh call would find it. */
static odds_status foresee(sheet_call *call, double tries) {
    odds_loan loan = odds_lend_on_credit(call->job, ODDS_WORK_LIMIT);
    odds_status status = call->model.methods->foresee(&call->model, call->job, tries);
    odds_end_loan(call->job, loan);
    return status;
}

static void note_curve(sheet_call *call, double mean) {
    const odds_model *model = &call->model;
    double last = fmax(ceil(model->worst) - 1, model->least);
    double fine = fmin(fmax(floor(mean), model->least), last);
    double failing = fmin(fmin(floor(FAR_TAIL * (fine + 1)), 1e308), last);
    odds_status status = foresee(call, fine);
    sheet_phrase note = PHRASE(MSG_NOTE_NO_CURVE);
    if (status == ODDS_OK) {
        status = foresee(call, failing);
        odds_search limit = {.fails = failing, .holds = fine};
        for (int i = 0; status != ODDS_OK && i < HALVINGS && call->job->work_left > 0 &&
                        odds_search_whole(&limit);
             i++) {
            odds_search_tell(&limit, foresee(call, limit.at) == ODDS_OK);
        }
        note = PHRASE(MSG_NOTE_CURVE_ENDS, sheet_round_to_digits(limit.holds, 2));
    }
    if (!sheet_check_model(call, status)) {
        sheet_say(call, note);
        sheet_say_why(call);
    }
}

static odds_status play_on_trial(sheet_call *call, odds_random *random, double *spent) {
    double tries = 0;
    odds_loan loan = odds_lend_on_credit(call->job, MOST_TRIAL_WORK);
    odds_status status = call->model.methods->play(&call->model, call->job, random, &tries);
    *spent += odds_end_loan(call->job, loan);
    return status;
}

static void note_simulation(sheet_call *call) {
    odds_random random;
    odds_random_seed(&random, 1);

    /* The first play also builds the model's tables, so it is left out of the average. */
    double first = 0, spent = 0, played = 0;
    odds_status status = play_on_trial(call, &random, &first);
    while (status == ODDS_OK && played < TRIAL_RUNS && spent < TRIAL_WORK) {
        status = play_on_trial(call, &random, &spent);
        played++;
    }
    if (status != ODDS_OK) {
        sheet_say(call, PHRASE(MSG_NOTE_SIM_FEW_RUNS, ODDS_WORK_LIMIT / MOST_TRIAL_WORK));
    } else if (spent / played * AMPLE_RUNS > ODDS_WORK_LIMIT) {
        double runs = ODDS_WORK_LIMIT * played / spent;
        sheet_say(call, PHRASE(MSG_NOTE_SIM_RUNS, sheet_round_to_digits(runs, 1)));
    }
}

void sheet_say_limit_notes(sheet_call *call, double mean) {
    const odds_model *model = &call->model;
    if (model->least < model->worst && model->methods->foresee) {
        note_curve(call, mean);
    }
    if (fmin(FAR_TAIL * mean, model->worst) > ODDS_MAX_COUNT) {
        sheet_say(call, PHRASE(MSG_NOTE_INV_RANGE));
    }
    if (model->worst > 0) {
        note_simulation(call);
    }
}
