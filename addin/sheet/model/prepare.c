#include "sheet/model/prepare.h"

#include "sheet/say/failure.h"

#include <math.h>

bool sheet_prepare(sheet_call *call) {
    if (!call->has_model) {
        odds_model model = {.worst = INFINITY};
        call->has_model = call->function->family->prepare(call, &model);
        call->has_old_model = false;
        call->model = model;
    }
    return call->has_model;
}

void sheet_drop_model(sheet_call *call) {
    odds_release(call->job, call->lists_end);
    call->has_model = call->has_old_model = false;
    call->as_read = NULL;
}

bool sheet_check_model(sheet_call *call, odds_status status) {
    if (!sheet_check(call, status) && call->function->family->explain) {
        call->function->family->explain(call, &call->model, status);
    }
    return status == ODDS_OK;
}
