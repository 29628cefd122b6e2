#include "sheet/model/part.h"

#include "sheet/model/named.h"
#include "sheet/model/prepare.h"
#include "sheet/read/arguments.h"
#include "sheet/say/say.h"

sheet_call *sheet_open_part(sheet_call *call, const sheet_model_text *text, size_t number) {
    sheet_call *part = odds_alloc(call->job, 1, sizeof *part);
    if (!part) {
        sheet_fail_status(call, ODDS_NO_MEMORY);
        return NULL;
    }
    part->function = text->function;
    part->language = call->language;
    part->job = call->job;
    part->voice = call->voice;
    part->lead_slot = SHEET_NONE;
    part->whole = call;
    part->depth = call->depth + 1;
    part->part_number = number;
    if (!sheet_read_call(part, text->values, text->count) || !sheet_check_shares(part)) {
        sheet_fail_as_part(call, part);
        return NULL;
    }
    return part;
}

const sheet_call *sheet_hosts_call(const sheet_call *call) {
    while (call->whole) {
        call = call->whole;
    }
    return call;
}

/* A constructor's own call will stand round its parts in the text, and a question's will not. */
sheet_call *sheet_open_model(sheet_call *call, sheet_cell cell, size_t number) {
    size_t depth = call->depth + (sheet_hosts_call(call)->function->returns == RETURNS_MODEL);
    sheet_model_text text;
    return sheet_parse_model(call, cell, depth, &text) ? sheet_open_part(call, &text, number)
                                                       : NULL;
}

void sheet_say_part(sheet_call *call, const sheet_call *whole, size_t number) {
    enum { MOST_LEVELS = 8, LONGEST_NUMBER = 20 };
    uint16_t path[MOST_LEVELS * (LONGEST_NUMBER + 1)], *end = path + sizeof path / sizeof *path;
    uint16_t *start = end;
    for (int level = 0; level < MOST_LEVELS && number > 0; level++) {
        for (; number > 0; number /= 10) {
            *--start = (uint16_t)('0' + number % 10);
        }
        *--start = '.';
        number = whole->part_number;
        whole = whole->whole;
    }
    if (start < end) {
        sheet_cell numbers = sheet_text(start + 1, (size_t)(end - start) - 1);
        sheet_say_quoting(call, PHRASE(MSG_MODELS_PART), &numbers);
    }
}

/* The innermost part names its own place, and those round it add nothing. */
bool sheet_fail_as_part(sheet_call *call, sheet_call *part) {
    size_t from = sheet_said_so_far(call);
    sheet_failure failure = part->failure;
    if (!failure.is_placed) {
        sheet_say_part(call, call, part->part_number);
    }
    sheet_say_failure(part);
    sheet_fail_as_said(call, failure.error, sheet_whole_argument(SHEET_NONE), from);
    call->failure.passed_through = failure.passed_through;
    call->failure.is_placed = true;
    return false;
}

static void lend_arguments(const sheet_call *call, sheet_call *part) {
    const sheet_function *function = call->function;
    for (size_t slot = 0; slot <= COMMON_SEED; slot++) {
        part->arg[slot] = call->arg[slot];
    }
    for (size_t place = 0; place < function->arguments; place++) {
        if (function->pool == part->function->pool) {
            part->arg[function->slot[place]] = call->arg[function->slot[place]];
        }
    }
}

bool sheet_ask_model(sheet_call *call, const sheet_family *family, sheet_body *body) {
    if (!call->has_model) {
        call->part = sheet_open_model(call, call->arg[COMMON_MODEL].cell, 0);
        call->has_model = call->part != NULL;
    }
    sheet_call *part = call->part;
    if (!part) {
        return false;
    }
    if (family && part->function->family != family) {
        return sheet_fail(call, SHEET_VALUE, COMMON_MODEL, SHEET_NONE,
                          PHRASE(MSG_MODELS_NOT_ITS_FAMILY));
    }
    lend_arguments(call, part);
    part->answer = (sheet_result){.rows = 1, .columns = 1};
    part->failure.error = 0;
    bool ok = body(part);
    call->answer = part->answer;
    /* One cell of an array may be an error, whose cause is then the call's. */
    if (!ok || part->failure.error == SHEET_NUM) {
        sheet_fail_as_part(call, part);
    }
    if (!part->has_model) {
        sheet_drop_model(part); /* all that the body took for itself */
    }
    return ok;
}
