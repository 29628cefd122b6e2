#include "sheet/dispatch.h"

#include "sheet/float_mode.h"
#include "sheet/read/arguments.h"
#include "sheet/say/say.h"
#include "sheet/text/span.h"
#include "sheet/what_if.h"

#include <string.h>

static void start_call(sheet_call *call, odds_job *job, const sheet_function *function,
                       const sheet_options *options) {
    memset(call, 0, offsetof(sheet_call, arg)); /* the reader starts only the slots in use */
    call->function = function;
    call->language = options->language;
    call->lead_slot = SHEET_NONE;
    call->answer.rows = call->answer.columns = 1;
    call->job = job;
    odds_job_start(job);
    call->job->avx2 = call->job->avx2 && !options->portable;
}

/* A failure is an error cell, except that a sentence function puts its own into words. */
static sheet_cell answer_failure(sheet_call *call) {
    if (call->function->returns == RETURNS_SENTENCE && !call->failure.passed_through) {
        return sheet_failure_sentence(call);
    }
    return sheet_error(call->failure.error);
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
                                               size_t count, sheet_report *report) {
    sheet_cell *cause = report ? &report->cause : NULL;
    if (report) {
        *report = (sheet_report){.cause.kind = CELL_EMPTY};
    }
    if (!sheet_read_arguments(call, arguments, count) || !sheet_run(call, cause)) {
        call->answer.cell = answer_failure(call);
    }
    if (report) {
        if (cause->kind == CELL_EMPTY && holds_error(&call->answer)) {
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
    start_call(&call, &job, function, options);
    evaluate(&call, arguments, count, options->report);
    *result = call.answer;
    sheet_unsay(&call);
    odds_job_end(&job);
    sheet_leave_float_mode(host_mode);
}

void sheet_report_free(sheet_report *report) {
    sheet_result_free(&(sheet_result){.cell = report->cause});
    report->cause = (sheet_cell){.kind = CELL_EMPTY};
}

const sheet_function *sheet_find_function(const char *name, size_t length) {
    for (size_t i = 0; i < sheet_function_count; i++) {
        const char *known = sheet_functions[i].name;
        size_t at = 0;
        while (at < length && known[at] &&
               sheet_fold((unsigned char)name[at]) == sheet_fold((unsigned char)known[at])) {
            at++;
        }
        if (at == length && !known[at]) {
            return &sheet_functions[i];
        }
    }
    return NULL;
}
