/* Parses every cell, and then settles which names are counters. */
#include "core/numeric/whole.h"
#include "sheet/functions/rules/parse.h"

/* Each unit of text may be a term. */
static const double WORK_PER_UNIT = 100;

static bool read_lone(sheet_call *call, size_t slot, sheet_cell *out) {
    sheet_value value = {.cell = call->arg[slot].cell, .rows = 1, .columns = 1};
    rules_grid grid;
    bool ok = rules_read_grid(call, slot, &value, &grid);
    *out = ok ? rules_cell_at(&grid, 0, 0) : *out;
    return ok;
}

static size_t room_for(const rules_source *source, rules_part part, size_t row) {
    sheet_cell cell = rules_text_at(source, (rules_spot){part, row});
    return cell.kind == CELL_TEXT ? cell.length : 1;
}

static bool parse_cells(rules_parser *parser, rules_row *rows) {
    rules_table *table = &parser->source->table;
    for (size_t row = 0; row < table->rows; row++) {
        if (!rules_parse_expression(parser, (rules_spot){PART_IF, row}, &rows[row].condition) ||
            !rules_parse_expression(parser, (rules_spot){PART_CHANCE, row}, &rows[row].chance) ||
            !rules_parse_then(parser, row, &rows[row])) {
            return false;
        }
    }
    table->row = rows;
    return rules_parse_expression(parser, (rules_spot){PART_DONE, 0}, &table->done) &&
           rules_parse_expression(parser, (rules_spot){PART_COST, 0}, &table->cost);
}

static bool fail_naming(sheet_call *call, int error, const rules_name *name, sheet_phrase why) {
    sheet_cell word = rules_cell_of(name->word);
    return sheet_fail_quoting(call, error, sheet_whole_argument(RULES_VALUES), why, &word);
}

/* Counters are numbered in the order of `values`, which is how messages list them. */
static bool number_counters(sheet_call *call, rules_source *source) {
    rules_table *table = &source->table;
    double *start = rules_alloc(call, RULES_MAX_COUNTERS, sizeof *start);
    for (size_t i = 0; start && i < source->values.count; i++) {
        rules_name *name = &source->values.name[i];
        if (name->counter == RULES_NO_COUNTER) {
            continue;
        }
        if (table->counters == RULES_MAX_COUNTERS) {
            return sheet_fail(call, SHEET_NUM, RULES_RULES, SHEET_NONE,
                              PHRASE(MSG_RULES_TOO_MANY_COUNTERS, RULES_MAX_COUNTERS));
        }
        double value = odds_snap(name->list.entry[0]);
        if (value != floor(value) || fabs(value) >= ODDS_MAX_COUNT) {
            return fail_naming(call, SHEET_NUM, name, PHRASE(MSG_RULES_START_NOT_WHOLE, value));
        }
        name->counter = table->counters++;
        start[name->counter] = value;
        source->name_of[name->counter] = i;
    }
    table->start = start;
    return start && (table->counters > 0 || sheet_fail(call, SHEET_VALUE, RULES_RULES, SHEET_NONE,
                                                       PHRASE(MSG_RULES_NO_ROWS)));
}

static bool resolve(sheet_call *call, const rules_values *values, rules_term *term) {
    if (term->operation != TERM_COUNTER && term->operation != TERM_INDEX) {
        return true;
    }
    const rules_name *name = &values->name[term->counter];
    bool is_counter = name->counter != RULES_NO_COUNTER;
    if (term->operation == TERM_INDEX) {
        term->list = &name->list;
        return !is_counter || fail_naming(call, SHEET_VALUE, name, PHRASE(MSG_RULES_LIST_SET));
    }
    if (is_counter) {
        term->counter = name->counter;
    } else {
        term->operation = TERM_NUMBER;
        term->number = name->list.entry[0];
    }
    return true;
}

/* `begun` is the parser as it was before any cell. */
static bool resolve_names(const rules_parser *begun, const rules_parser *ended) {
    rules_source *source = begun->source;
    for (const rules_assignment *then = begun->next_then; then < ended->next_then; then++) {
        source->values.name[then->counter].counter = 0;
    }
    if (!number_counters(begun->call, source)) {
        return false;
    }
    for (rules_assignment *then = begun->next_then; then < ended->next_then; then++) {
        then->counter = source->values.name[then->counter].counter;
    }
    for (rules_term *term = begun->next_term; term < ended->next_term; term++) {
        if (!resolve(begun->call, &source->values, term)) {
            return false;
        }
    }
    source->table.terms = (size_t)(ended->next_term - begun->next_term);
    return true;
}

static bool compile_cells(sheet_call *call, rules_source *source) {
    size_t units = room_for(source, PART_DONE, 0) + room_for(source, PART_COST, 0);
    for (size_t row = 0; row < source->table.rows; row++) {
        units += room_for(source, PART_IF, row) + room_for(source, PART_CHANCE, row) +
                 room_for(source, PART_THEN, row);
    }
    if (!odds_spend(call->job, WORK_PER_UNIT * (double)units)) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    rules_row *rows = rules_alloc(call, source->table.rows, sizeof *rows);
    const rules_parser begun = {call, source, rules_alloc(call, units, sizeof *begun.next_term),
                                rules_alloc(call, units / 3, sizeof *begun.next_then)};
    rules_parser parser = begun;
    return rows && parser.next_term && parser.next_then && parse_cells(&parser, rows) &&
           resolve_names(&begun, &parser);
}

rules_source *rules_compile(sheet_call *call) {
    rules_source *source = rules_alloc(call, 1, sizeof *source);
    if (!source) {
        return NULL;
    }
    source->chained_row = RULES_NO_ROW;
    bool ok = rules_read_values(call, call->arg[RULES_VALUES].value, &source->values) &&
              rules_read_layout(call, source) && read_lone(call, RULES_DONE, &source->done) &&
              read_lone(call, RULES_COST, &source->cost) && compile_cells(call, source);
    /* Once the work has run out, text is no longer read as it should be. */
    ok = call->job->work_left >= 0 ? ok : sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    return ok ? source : NULL;
}
