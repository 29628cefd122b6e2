/* Live-variable analysis, backwards over a try (Aho, Sethi and Ullman, 1986). */
#include "core/family/rules/liveness.h"

static const double WORK_PER_TERM = 15;

static bool reads(const rules_term *term, size_t counter) {
    if (!term) {
        return false;
    }
    return term->operation == TERM_COUNTER
               ? term->counter == counter
               : reads(term->operand[0], counter) || reads(term->operand[1], counter) ||
                     reads(term->operand[2], counter);
}

typedef enum { USE_NONE, USE_ADDS, USE_OTHER } use;

/* USE_ADDS where the term is the counter plus something that does not depend on it. */
static use use_of(const rules_term *term, size_t counter) {
    if (!term || term->operation == TERM_COUNTER) {
        return reads(term, counter) ? USE_ADDS : USE_NONE;
    }
    use a = use_of(term->operand[0], counter), b = use_of(term->operand[1], counter);
    use c = use_of(term->operand[2], counter);
    if (a == USE_NONE && b == USE_NONE && c == USE_NONE) {
        return USE_NONE;
    }
    bool on_left = a == USE_ADDS && b == USE_NONE, on_right = a == USE_NONE && b == USE_ADDS;
    bool adds = term->operation == TERM_ADD ? on_left || on_right
                : term->operation == TERM_SUBTRACT
                    ? on_left
                    : term->operation == TERM_IF && on_right && c == USE_ADDS;
    return adds ? USE_ADDS : USE_OTHER;
}

static bool is_weighed_by(const rules_row *row, size_t counter) {
    return reads(row->condition, counter) || reads(row->chance, counter);
}

static bool is_tally(const rules_table *table, size_t counter) {
    for (const rules_row *row = table->row; row < table->row + table->rows; row++) {
        if (is_weighed_by(row, counter)) {
            return false;
        }
        for (size_t i = 0; i < row->assignments; i++) {
            use allowed = row->then[i].counter == counter ? USE_ADDS : USE_NONE;
            if (use_of(row->then[i].value, counter) != allowed) {
                return false;
            }
        }
    }
    return !reads(table->done, counter) && !reads(table->cost, counter);
}

static bool is_live_before_then(const rules_row *row, size_t counter, bool is_live_after) {
    for (size_t i = 0; i < row->assignments; i++) {
        if (reads(row->then[i].value, counter)) {
            return true;
        }
        if (row->then[i].counter == counter) {
            return false;
        }
    }
    return is_live_after;
}

static bool leaves_nothing(const rules_row *row) {
    const rules_term *chance = row->chance;
    return !row->condition && (!chance || chance->operation == TERM_REST ||
                               (chance->operation == TERM_NUMBER && chance->number == 1));
}

static bool is_live_before_roll(const rules_table *table, size_t roll, size_t counter,
                                bool is_live_after) {
    bool may_do_nothing = true;
    for (size_t at = table->first_row[roll]; at < table->first_row[roll + 1]; at++) {
        const rules_row *row = &table->row[at];
        if (is_weighed_by(row, counter) || is_live_before_then(row, counter, is_live_after)) {
            return true;
        }
        may_do_nothing = may_do_nothing && !leaves_nothing(row);
    }
    return may_do_nothing && is_live_after;
}

/* Returns whether it is live at the start of a try, given whether it is at the start of the next.
 */
static bool trace_back(const rules_table *table, size_t counter, bool is_live_next, bool *is_live) {
    bool live = is_live_next || reads(table->done, counter);
    for (size_t roll = table->rolls; roll > 0; roll--) {
        is_live[roll * table->counters + counter] = live;
        live = is_live_before_roll(table, roll - 1, counter, live);
    }
    return is_live[counter] = live || is_live_next || reads(table->cost, counter);
}

odds_status rules_find_liveness(const rules_table *table, size_t asked, odds_job *job,
                                rules_liveness *out) {
    size_t counters = table->counters;
    if (!odds_spend(job, WORK_PER_TERM * (double)counters * (double)(table->terms + table->rows))) {
        return ODDS_TOO_MUCH_WORK;
    }
    bool *flags = odds_alloc(job, table->rolls + 2, counters * sizeof *flags);
    if (!flags) {
        return ODDS_NO_MEMORY;
    }
    *out = (rules_liveness){.counters = counters, .is_tally = flags, .is_live = flags + counters};
    for (size_t counter = 0; counter < counters; counter++) {
        out->is_tally[counter] = is_tally(table, counter);
        if (!out->is_tally[counter] &&
            (counter == asked || trace_back(table, counter, false, out->is_live))) {
            trace_back(table, counter, true, out->is_live);
        }
    }
    return ODDS_OK;
}
