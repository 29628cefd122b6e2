#include "sheet/dispatch.h"

#include "sheet/float_mode.h"
#include "sheet/model/named.h"
#include "sheet/model/text.h"
#include "sheet/say/say.h"
#include "sheet/what_if.h"

#include <string.h>

static void start_call(sheet_call *call, const sheet_function *function, odds_job *job,
                       sheet_voice *voice, const sheet_options *options) {
    memset(call, 0, offsetof(sheet_call, arg)); /* the reader starts only the slots in use */
    call->function = function;
    call->language = options->language;
    call->job = job;
    call->voice = voice;
    call->lead_slot = SHEET_NONE;
    call->answer.rows = call->answer.columns = 1;
    odds_job_start(job);
    job->avx2 = job->avx2 && !options->portable;
    job->should_stop = options->should_stop;
    if (options->first_poll > 0) {
        job->work_to_poll = options->first_poll;
    }
}

/* A failure is an error cell, except that a sentence or a model puts its own into words. */
static sheet_cell answer_failure(sheet_call *call) {
    sheet_returns returns = call->function->returns;
    if (call->failure.passed_through || (returns != RETURNS_SENTENCE && returns != RETURNS_MODEL)) {
        return sheet_error(call->failure.error);
    }
    return returns == RETURNS_MODEL ? sheet_broken_model(call) : sheet_failure_sentence(call);
}

static bool holds_error(const sheet_result *result) {
    const sheet_cell *cells = result->cells ? result->cells : &result->cell;
    for (size_t i = 0; i < result->rows * result->columns; i++) {
        if (cells[i].kind == CELL_ERROR) {
            return true;
        }
    }
    return false;
}

/* Not inlined, so that no arithmetic moves across the changes of floating-point mode. */
__attribute__((noinline)) static void evaluate(sheet_call *call, const sheet_value *arguments,
                                               size_t count, const sheet_options *options) {
    sheet_report *report = options->report;
    sheet_cell *cause = report ? &report->cause : NULL;
    if (report) {
        *report = (sheet_report){.cause.kind = CELL_EMPTY};
    }
    bool has_failed =
        !sheet_read_call(call, arguments, count) || !sheet_run(call, options->spills, cause);
    if (has_failed) {
        call->answer.cell = answer_failure(call);
    }
    if (report) {
        bool is_broken = has_failed && call->function->returns == RETURNS_MODEL;
        if (cause->kind == CELL_EMPTY && (is_broken || holds_error(&call->answer))) {
            report->cause = sheet_failure_sentence(call);
        }
        report->work = ODDS_WORK_LIMIT - call->job->work_left;
        report->peak_bytes = call->job->bytes_peak;
    }
}

void sheet_evaluate(const sheet_function *function, const sheet_value *arguments, size_t count,
                    const sheet_options *options, sheet_result *result) {
    sheet_float_mode host_mode = sheet_enter_float_mode();
    sheet_call call;
    odds_job job;
    sheet_voice voice = {0};
    start_call(&call, function, &job, &voice, options);
    evaluate(&call, arguments, count, options);
    if (job.was_stopped) {
        sheet_result_free(&call.answer);
        call.answer.cell = sheet_error(SHEET_NA);
    }
    *result = call.answer;
    sheet_end_voice(&voice);
    odds_job_end(&job);
    sheet_leave_float_mode(host_mode);
}

void sheet_report_free(sheet_report *report) {
    sheet_result_free(&(sheet_result){.cell = report->cause});
    report->cause = (sheet_cell){.kind = CELL_EMPTY};
}
