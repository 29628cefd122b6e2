#include "sheet/model/named.h"

#include "sheet/model/align.h"
#include "sheet/model/block.h"
#include "sheet/model/names.h"
#include "sheet/model/text.h"
#include "sheet/read/arguments.h"
#include "sheet/read/cell.h"
#include "sheet/say/say.h"

typedef struct {
    sheet_call *call;
    sheet_origin origin[SHEET_MAX_SLOTS];
    sheet_slots fresh; /* set since the present block or model began */
} gathering;

static bool set_value(gathering *g, size_t slot, const sheet_value *value, sheet_source from) {
    sheet_call *call = g->call;
    const sheet_family *family = call->function->family;
    bool merges = family && family->merge && call->function->pool[slot].shape == SHAPE_RAW;
    if (merges && !sheet_is_left_off(call->arg[slot].value) && !sheet_is_left_off(value)) {
        value = family->merge(call, slot, value);
    }
    if (value) {
        call->arg[slot].value = value;
        call->arg[slot].is_from_block = from == FROM_ROW || from == FROM_COLUMN;
        g->origin[slot] = (sheet_origin){from, NULL};
        g->fresh |= (sheet_slots)1 << slot;
    }
    return value != NULL;
}

/* Of the lists that may lead, the first among `slots` that is a range; or else the first that is
 * given, to be refused as a bare number. */
static size_t choose_lead(const sheet_call *call, sheet_slots slots) {
    size_t lead = SHEET_NONE;
    for (size_t place = 0; place < sheet_parameter_count(call->function); place++) {
        size_t slot = call->function->slot[place];
        const sheet_value *value = call->arg[slot].value;
        if (sheet_has_slot(slots, slot) && sheet_is_first_list(call->function->pool[slot].shape) &&
            !sheet_is_left_off(value) &&
            (lead == SHEET_NONE ||
             (sheet_is_lone(call->arg[lead].value) && !sheet_is_lone(value)))) {
            lead = slot;
        }
    }
    return lead;
}

/* Ends a block or a model, before which `earlier` were fresh. */
static void note_first_list(gathering *g, sheet_slots earlier) {
    size_t lead = choose_lead(g->call, g->fresh);
    for (size_t slot = 0; lead != SHEET_NONE && g->fresh >> slot != 0; slot++) {
        if (sheet_has_slot(g->fresh, slot) && !g->origin[slot].first_list) {
            g->origin[slot].first_list = g->call->arg[lead].value;
        }
    }
    g->fresh |= earlier;
}

static bool gather_block(gathering *g, const sheet_value *cells) {
    sheet_block block;
    bool ok = sheet_read_block(g->call, cells, &block);
    for (size_t slot = 0; ok && slot < g->call->function->slots; slot++) {
        ok = !block.value[slot] ||
             set_value(g, slot, block.value[slot], block.is_by_columns ? FROM_COLUMN : FROM_ROW);
    }
    return ok;
}

static bool gather(gathering *g, const sheet_model_text *given, size_t depth);

/* The functions of one registry file share their slots, so any of them can read its models. */
static bool gather_model(gathering *g, sheet_cell cell, size_t depth) {
    sheet_call *call = g->call;
    sheet_model_text earlier;
    if (!sheet_parse_model(call, cell, call->depth + depth, &earlier)) {
        return false;
    }
    if (earlier.function->pool != call->function->pool) {
        return sheet_fail_quoting(call, SHEET_VALUE, sheet_whole_argument(SHEET_NONE),
                                  PHRASE(MSG_MODELS_OTHER_FAMILY), &cell);
    }
    return gather(g, &earlier, depth + 1);
}

static bool gather_pair(gathering *g, const sheet_model_text *given, size_t place, size_t depth) {
    sheet_call *call = g->call;
    sheet_cell name = sheet_cell_at(&given->values[place], 0, 0);
    size_t slot = sheet_find_name(given->function, name);
    if (slot == SHEET_NONE) {
        return name.kind == CELL_TEXT
                   ? sheet_fail_unknown_name(call, given->function, name)
                   : sheet_fail_quoting(call, SHEET_VALUE, sheet_whole_argument(SHEET_NONE),
                                        PHRASE(MSG_MODELS_NAME_EXPECTED), &name);
    }
    if (place + 1 == given->count) {
        return sheet_fail(call, SHEET_VALUE, slot, SHEET_NONE, PHRASE(MSG_MODELS_NO_VALUE));
    }
    for (size_t own = 0; own < call->function->arguments; own++) {
        if (call->function->slot[own] == slot && !sheet_is_left_off(call->arg[slot].value)) {
            return true; /* an argument in its own place outranks a model's */
        }
    }
    return set_value(g, slot, &given->values[place + 1], depth > 0 ? FROM_MODEL : FROM_PAIR);
}

static bool gather(gathering *g, const sheet_model_text *given, size_t depth) {
    bool ok = true;
    for (size_t place = 0; ok && place < given->count; place++) {
        const sheet_value *value = &given->values[place];
        sheet_cell cell = sheet_cell_at(value, 0, 0);
        if (!sheet_is_lone(value) || sheet_looks_like_model(cell)) {
            sheet_slots earlier = g->fresh;
            g->fresh = 0;
            ok = sheet_is_lone(value) ? gather_model(g, cell, depth) : gather_block(g, value);
            note_first_list(g, earlier);
        } else if (!sheet_is_left_off(value)) {
            ok = gather_pair(g, given, place++, depth);
        }
    }
    return ok;
}

/* Whether a name has any value but 0, which is how a blank cell arrives. */
static bool is_set(sheet_call *call, size_t slot) {
    const sheet_value *value = call->arg[slot].value;
    if (!sheet_is_lone(value)) {
        return true;
    }
    sheet_cell cell = sheet_interpret(call, sheet_lone_cell(value)).cell;
    return cell.kind != CELL_EMPTY && (cell.kind != CELL_NUMBER || cell.number != 0);
}

static bool is_given(sheet_call *call, size_t slot) {
    return call->function->pool[slot].zero_is_default ? is_set(call, slot)
                                                      : !sheet_is_left_off(call->arg[slot].value);
}

/* The first of `slots` that passes a test, or SHEET_NONE. Without a test, the first. */
static size_t find_slot(sheet_call *call, sheet_slots slots, bool (*test)(sheet_call *, size_t)) {
    for (size_t slot = 0; slots >> slot != 0; slot++) {
        if (sheet_has_slot(slots, slot) && (!test || test(call, slot))) {
            return slot;
        }
    }
    return SHEET_NONE;
}

static bool fail_naming(sheet_call *call, sheet_message why, size_t a, size_t b) {
    size_t from = sheet_said_so_far(call);
    sheet_say_names(call, why, a, b);
    return sheet_fail_as_said(call, SHEET_VALUE, sheet_whole_argument(SHEET_NONE), from);
}

/* No input may be silently ignored. */
static bool check_name(sheet_call *call, size_t slot) {
    const sheet_parameter *parameter = &call->function->pool[slot];
    if (sheet_is_what_if(call, slot)) {
        return sheet_fail(call, SHEET_VALUE, slot, SHEET_NONE, PHRASE(MSG_MODELS_RANGE_FOR_SINGLE));
    }
    if (!(parameter->with || parameter->without) || !is_set(call, slot)) {
        return true;
    }
    size_t rival = find_slot(call, parameter->without, is_set);
    if (rival != SHEET_NONE) {
        return fail_naming(call, MSG_MODELS_NOT_TOGETHER, slot, rival);
    }
    return !parameter->with || find_slot(call, parameter->with, is_given) != SHEET_NONE ||
           fail_naming(call, MSG_MODELS_NOT_WITHOUT, slot, find_slot(call, parameter->with, NULL));
}

static bool check_names(sheet_call *call) {
    const sheet_function *function = call->function;
    sheet_slots either = function->either;
    if (either && find_slot(call, either, is_given) == SHEET_NONE) {
        return fail_naming(call, MSG_MODELS_EITHER, find_slot(call, either, NULL),
                           find_slot(call, either & (either - 1), NULL));
    }
    for (size_t place = function->arguments; place < sheet_parameter_count(function); place++) {
        if (!check_name(call, function->slot[place])) {
            return false;
        }
    }
    return true;
}

/* A value typed once at the head of a column may be meant for every row, or for the first alone. */
static bool check_column(sheet_call *call, size_t slot) {
    const sheet_arg *arg = &call->arg[slot];
    if (sheet_shape_of(call, slot) != SHAPE_COMPANION || !arg->entry || call->rows < 2) {
        return true;
    }
    for (size_t row = 0; row < call->rows; row++) {
        if (sheet_is_blank(sheet_cell_at(arg->value, call->place[row], 0)) == (row == 0)) {
            return true;
        }
    }
    return sheet_fail(call, SHEET_VALUE, slot, 0, PHRASE(MSG_MODELS_FIRST_CELL_ALONE));
}

/* After a failure. Where names follow an argument that may be left off, forgetting its comma puts
 * the first name in its place, so that the rest make no pairs; or a block or a model, so that the
 * names that it holds are missing. */
static bool suspect_comma(sheet_call *call, bool are_pairs) {
    const sheet_function *function = call->function;
    size_t blamed = call->failure.slot;
    if (function->arguments == 0 || call->failure.passed_through || call->job->work_left < 0) {
        return false;
    }
    size_t last = function->slot[function->arguments - 1];
    const sheet_value *value = call->arg[last].value;
    sheet_cell cell = sheet_cell_at(value, 0, 0);
    bool holds_names = (value->rows > 1 && value->columns > 1) || sheet_looks_like_model(cell);
    bool is_misplaced =
        are_pairs
            ? holds_names && blamed != SHEET_NONE && sheet_is_left_off(call->arg[blamed].value)
            : sheet_is_lone(value) && sheet_find_name(function, cell) != SHEET_NONE;
    return is_misplaced &&
           sheet_fail(call, SHEET_VALUE, last, SHEET_NONE, PHRASE(MSG_MODELS_COMMA_MISSING));
}

static bool read_named(sheet_call *call) {
    gathering g = {.call = call};
    sheet_model_text own = {call->function, call->more, call->more_count};
    if (!gather(&g, &own, 0) || !check_names(call)) {
        return sheet_settle_failure(call) || suspect_comma(call, false);
    }
    call->lead_slot = choose_lead(call, ~(sheet_slots)0);
    bool ok = sheet_align_lists(call, g.origin) && sheet_read_arguments(call);
    for (size_t slot = 0; ok && slot < call->function->slots; slot++) {
        ok = g.origin[slot].from != FROM_COLUMN || check_column(call, slot);
    }
    return ok || suspect_comma(call, true);
}

bool sheet_read_call(sheet_call *call, const sheet_value *values, size_t count) {
    bool ok = sheet_place_arguments(call, values, count) &&
              (call->function->names > 0 ? read_named(call) : sheet_read_arguments(call));
    call->lists_end = odds_take_mark(call->job);
    return ok;
}
