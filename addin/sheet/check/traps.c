/* Works out, from the leaves up, whether each term is one value, a range or an array. Outside an
 * array formula, an operator takes one cell of a range (implicit intersection) but all of an array.
 * A function of one value, like the formula's cell, takes an array's first. */
#include "sheet/check/traps.h"

#include "sheet/check/builtins.h"

typedef enum { ONE_VALUE, ARRAY, RANGE } extent;

typedef struct {
    extent is;
    check_argument spread; /* the what-if that made an array */
} outcome;

typedef struct {
    const check_workbook *book;
    bool is_array_formula;
    check_traps found;
} search;

/* Where a term stands. */
typedef struct {
    check_argument inside; /* the nearest argument of ours, if any */
    bool as_array;
} setting;

const sheet_parameter *check_parameter_of(const sheet_function *function, size_t place) {
    return place < sheet_most_values(function) ? sheet_parameter_of_value(function, place) : NULL;
}

static outcome follow(search *state, const check_term *term, setting where);

/* Even under SUMPRODUCT, Calc works out an add-in's arguments as those of a plain formula. */
static outcome follow_ours(search *state, const check_term *call) {
    outcome whole = {.is = call->function->returns == RETURNS_TABLE ? ARRAY : ONE_VALUE};
    check_argument argument = {call, call->parts, 0};
    for (; argument.term; argument.term = argument.term->next, argument.place++) {
        outcome part = follow(state, argument.term, (setting){argument, state->is_array_formula});
        const check_term *meaning = check_meaning(argument.term);
        state->found.whole_columns +=
            meaning->kind == TERM_CELLS && meaning->area.rows > state->book->rows / 2;

        const sheet_parameter *parameter = check_parameter_of(call->function, argument.place);
        if (parameter && parameter->shape == SHAPE_SINGLE && part.is != ONE_VALUE &&
            check_makes_what_ifs(call->function) && !whole.spread.call) {
            whole = (outcome){ARRAY, part.spread.call ? part.spread : argument};
        }
    }
    return whole;
}

/* An inline array, also within an operation, makes the function that is given it work on each. */
static bool has_inline_array(const check_term *term) {
    for (const check_term *it = term->parts; it; it = it->next) {
        const check_term *part = check_meaning(it);
        if (part->kind == TERM_ARRAY || (part->kind == TERM_OPERATION && has_inline_array(part))) {
            return true;
        }
    }
    return false;
}

/* `term` keeps one value of `part`. */
static void note_loss(search *state, const check_term *term, outcome part, setting where) {
    check_traps *found = &state->found;
    if (part.spread.call) {
        found->spread = found->spread.call ? found->spread : part.spread;
    } else if (where.inside.call && !found->cut.call) {
        found->cut = where.inside;
        found->arithmetic = term;
        found->is_of_array = part.is == ARRAY;
    }
}

/* An operation, or a function of Calc's. */
static outcome follow_theirs(search *state, const check_term *term, setting where) {
    bool is_call = term->kind == TERM_CALL;
    outcome whole = {.is = is_call && check_gives_range(term) ? RANGE : ONE_VALUE};
    size_t place = 0;
    for (const check_term *it = term->parts; it; it = it->next, place++) {
        check_taking taking = is_call ? check_how_taken(term, place) : TAKES_EACH;
        outcome part =
            follow(state, it, (setting){where.inside, where.as_array || taking == TAKES_ARRAY});
        if (taking == TAKES_RANGE || taking == TAKES_ARRAY || part.is == ONE_VALUE) {
            continue;
        }
        bool takes_all = taking == TAKES_ONE ? has_inline_array(term)
                                             : taking == TAKES_BRANCH || part.is == ARRAY;
        if (!takes_all && !where.as_array) {
            note_loss(state, term, part, where);
            continue;
        }
        extent is = taking == TAKES_BRANCH ? part.is : ARRAY;
        whole.is = is > whole.is ? is : whole.is;
        whole.spread = whole.spread.call ? whole.spread : part.spread;
    }
    return whole;
}

static outcome follow(search *state, const check_term *term, setting where) {
    term = check_meaning(term);
    if (term->function) {
        return follow_ours(state, term);
    }
    if (term->kind == TERM_CALL || term->kind == TERM_OPERATION) {
        return follow_theirs(state, term, where);
    }
    for (const check_term *it = term->parts; it; it = it->next) {
        follow(state, it, where);
    }
    bool is_several = term->area.rows > 1 || term->area.columns > 1;
    if (term->kind == TERM_RANGE || (term->kind == TERM_CELLS && is_several)) {
        return (outcome){.is = RANGE};
    }
    return (outcome){.is = term->kind == TERM_ARRAY && is_several ? ARRAY : ONE_VALUE};
}

check_traps check_find_traps(const check_workbook *book, const check_formula *formula,
                             const check_term *root) {
    search state = {.book = book, .is_array_formula = formula->is_array};
    outcome shown = follow(&state, root, (setting){.as_array = formula->is_array});
    if (formula->shown.kind == CELL_ERROR) { /* then it shows no answer, and may be no what-if */
        state.found.spread = (check_argument){0};
    } else if (!formula->is_array && shown.spread.call) {
        state.found.spread = shown.spread;
    }
    return state.found;
}

/* A constructor's value goes by the name before it. */
static check_filling name_of(check_argument argument) {
    const sheet_parameter *parameter = check_parameter_of(argument.call->function, argument.place);
    const check_term *it = argument.call->parts;
    while (it != argument.term && it->next != argument.term) {
        it = it->next;
    }
    if (argument.place >= argument.call->function->arguments && argument.call->function->names &&
        it != argument.term && it->kind == TERM_CONSTANT && it->constant.kind == CELL_TEXT) {
        return (check_filling){.cell = &it->constant};
    }
    return (check_filling){.parameter = parameter, .utf8 = parameter ? NULL : "?"};
}

void check_say_cut(check_text *to, const check_workbook *book, const check_traps *traps) {
    check_argument cut = traps->cut;
    if (!cut.call) {
        return;
    }
    const sheet_span *text = &traps->arithmetic->text, *whole = &cut.term->text;
    bool is_in_name =
        (uintptr_t)text->at - (uintptr_t)whole->at >= whole->length * sizeof *text->at;
    sheet_message of_range = is_in_name ? MSG_CHECK_CUT_IN_NAME : MSG_CHECK_CUT;
    CHECK_SAY(to, book, traps->is_of_array ? MSG_CHECK_CUT_ARRAY : of_range,
              {.utf8 = cut.call->function->name}, name_of(cut), {.formula = text},
              {.formula = whole});
}

void check_say_spread(check_text *to, const check_workbook *book, const check_traps *traps) {
    check_argument spread = traps->spread;
    if (spread.call) {
        CHECK_SAY(to, book, MSG_CHECK_SPREAD, {.utf8 = spread.call->function->name},
                  name_of(spread), {.formula = &spread.term->text});
    }
}
