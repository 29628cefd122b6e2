/* Where every argument is a constant, a reference or another call of ours, the values are read from
 * the workbook. Otherwise only the host knows them, so it runs the cell again while we listen. It
 * also runs volatile cells, and those that depend on this one. Their calls are told from the cell's
 * own by the order, the function, and the arguments that could be read. */
#include "sheet/check/calls.h"

#include "sheet/check/builtins.h"
#include "sheet/dispatch.h"
#include "sheet/read/cell.h"

#include <stdlib.h>

/* What they cost Calc, in cells read. */
static const double EFFORT_PER_READ = 30, EFFORT_PER_RERUN = 3000, EFFORT_PER_CALL = 100;

typedef struct {
    bool is_known;
    sheet_cell *constants; /* of an inline array */
    sheet_result result;   /* of an inner call */
    sheet_result array;
} argument_store;

typedef struct planned_call planned_call;
struct planned_call {
    check_call call;
    sheet_value *values;
    argument_store *stores;
    bool is_wanted;
    bool is_known;   /* all its arguments are */
    bool is_blocked; /* by an error among them */
    planned_call *next;
};

typedef struct {
    check_listener listener; /* first, since the host hands its address back */
    check_workbook *book;
    check_visitor *visitor;
    planned_call *first, **end, *unheard;
    double effort;
} plan;

static bool read_cells(plan *all, const check_term *cells, planned_call *call, sheet_value *value) {
    check_place place;
    int error = 0;
    all->effort += EFFORT_PER_READ + (double)cells->area.rows * cells->area.columns;
    call->is_blocked |= all->book->find_error(all->book, cells->area, &place, &error);
    return !call->is_blocked && all->book->read(all->book, cells->area, cells->is_range, value);
}

static bool read_array(const check_term *array, argument_store *store, sheet_value *value) {
    size_t rows = (size_t)array->area.rows, columns = (size_t)array->area.columns, count = 0;
    store->constants = calloc(rows * columns + 1, sizeof *store->constants);
    const check_term *it = array->parts;
    for (; store->constants && it && it->kind == TERM_CONSTANT && count < rows * columns;
         it = it->next) {
        store->constants[count++] = it->constant;
    }
    store->array = (sheet_result){.cells = store->constants, .rows = rows, .columns = columns};
    *value = sheet_result_as_value(&store->array);
    return !it && count == rows * columns;
}

static bool read_result(const plan *all, const planned_call *inner, planned_call *call,
                        argument_store *store, sheet_value *value) {
    call->is_blocked |= inner->is_blocked;
    if (!inner->is_known) {
        return false;
    }
    sheet_evaluate(inner->call.term->function, inner->values, inner->call.count,
                   &(sheet_options){.language = all->book->language}, &store->result);
    *value = sheet_result_as_value(&store->result);
    call->is_blocked |= !store->result.cells && store->result.cell.kind == CELL_ERROR;
    return !call->is_blocked;
}

static planned_call *plan_term(plan *all, const check_term *term, bool is_needed);

static bool read_argument(plan *all, const check_term *term, planned_call *call, size_t place) {
    argument_store *store = &call->stores[place];
    sheet_value *value = &call->values[place];
    const planned_call *inner = plan_term(all, term, true);
    switch (term->kind) {
    case TERM_CONSTANT:
        *value = (sheet_value){.cell = term->constant, .rows = 1, .columns = 1};
        return true;
    case TERM_ARRAY:
        return read_array(term, store, value);
    case TERM_CELLS:
        return !term->moves && read_cells(all, term, call, value);
    default:
        return inner && read_result(all, inner, call, store, value);
    }
}

static void free_call(planned_call *call) {
    for (size_t i = 0; call->stores && i < call->call.count; i++) {
        free(call->stores[i].constants);
        sheet_result_free(&call->stores[i].result);
    }
    free(call->stores);
    free(call->values);
    free(call);
}

static planned_call *plan_call(plan *all, const check_term *term) {
    size_t count = 0;
    for (const check_term *it = term->parts; it; it = it->next) {
        count++;
    }
    planned_call *call = calloc(1, sizeof *call);
    if (!call) {
        return NULL;
    }
    call->values = calloc(count + 1, sizeof *call->values);
    call->stores = calloc(count + 1, sizeof *call->stores);
    if (!call->values || !call->stores) {
        free_call(call);
        return NULL;
    }
    call->call = (check_call){term, call->values, count};
    call->is_wanted = all->visitor->wants(term);
    call->is_blocked = count > sheet_most_values_in_cell(term->function);
    call->is_known = !call->is_blocked;
    size_t place = 0;
    for (const check_term *it = term->parts; it; it = it->next, place++) {
        call->stores[place].is_known = read_argument(all, check_meaning(it), call, place);
        call->is_known &= call->stores[place].is_known;
    }
    *all->end = call;
    all->end = &call->next;
    return call;
}

/* Lists the calls that are wanted, and those that they need, in the order in which Calc makes them.
 * Gives the term's own, if it is one. */
static planned_call *plan_term(plan *all, const check_term *term, bool is_needed) {
    if (term->function && (is_needed || all->visitor->wants(term))) {
        return plan_call(all, term);
    }
    for (const check_term *it = term->parts; it; it = it->next) {
        plan_term(all, it, false);
    }
    return NULL;
}

/* Numbers alone are compared, since hosts differ on blanks and inner calls on language. */
static bool may_be_same(const sheet_value *read, const sheet_value *heard) {
    if (read->rows != heard->rows || read->columns != heard->columns ||
        sheet_is_left_off(read) != sheet_is_left_off(heard)) {
        return false;
    }
    for (size_t row = 0; row < read->rows; row++) {
        for (size_t column = 0; column < read->columns; column++) {
            sheet_cell one = sheet_cell_at(read, row, column);
            sheet_cell other = sheet_cell_at(heard, row, column);
            if (one.kind == CELL_NUMBER &&
                (other.kind != CELL_NUMBER || one.number != other.number)) {
                return false;
            }
        }
    }
    return true;
}

static bool matches(const planned_call *call, const sheet_function *function,
                    const sheet_value *arguments, size_t count) {
    bool same = call->call.term->function == function && !call->is_blocked;
    for (size_t i = 0; same && i < count; i++) {
        same = i < call->call.count
                   ? !call->stores[i].is_known || may_be_same(&call->values[i], &arguments[i])
                   : sheet_is_left_off(&arguments[i]);
    }
    return same;
}

static bool is_worth_a_visit(const plan *all, const check_call *call) {
    return !all->visitor->cares || all->visitor->cares(call);
}

static void hear(check_listener *listener, const sheet_function *function,
                 const sheet_value *arguments, size_t count) {
    plan *all = (plan *)listener;
    all->effort += EFFORT_PER_CALL;
    planned_call *call = all->unheard;
    while (call && !matches(call, function, arguments, count)) {
        call = call->next;
    }
    if (call) {
        all->unheard = call->next;
        check_call heard = {call->call.term, arguments, count};
        if (call->is_wanted && is_worth_a_visit(all, &heard)) {
            all->visitor->visit(all->visitor, &heard);
        }
    }
}

/* Whether one of our calls may not be made at all. */
static bool hangs_on_a_condition(const check_term *term, bool is_under_one) {
    bool found = term->function && is_under_one;
    for (const check_term *it = term->parts; it && !found; it = it->next) {
        found = hangs_on_a_condition(it, is_under_one || check_is_conditional(term));
    }
    return found;
}

static bool needs_rerun(const plan *all, const check_term *root) {
    bool is_conditional = hangs_on_a_condition(root, false);
    for (const planned_call *it = all->first; it; it = it->next) {
        if (it->is_wanted && !it->is_blocked &&
            (!it->is_known || (is_conditional && is_worth_a_visit(all, &it->call)))) {
            return true;
        }
    }
    return false;
}

check_visits check_visit_calls(check_workbook *book, const check_formula *formula,
                               const check_term *root, check_visitor *visitor) {
    plan all = {.listener.hear = hear, .book = book, .visitor = visitor};
    all.end = &all.first;
    plan_term(&all, root, false);
    all.unheard = all.first;
    bool is_rerun =
        needs_rerun(&all, root) && book->rerun(book, formula->area.first, &all.listener);
    check_visits done = {.effort = all.effort + (is_rerun ? EFFORT_PER_RERUN : 0)};
    for (planned_call *it = all.first; it && !is_rerun; it = it->next) {
        done.is_partial |= it->is_wanted && !it->is_known && !it->is_blocked;
        if (it->is_wanted && it->is_known && is_worth_a_visit(&all, &it->call)) {
            visitor->visit(visitor, &it->call);
        }
    }
    for (planned_call *it = all.first, *next; it; it = next) {
        next = it->next;
        free_call(it);
    }
    return done;
}
