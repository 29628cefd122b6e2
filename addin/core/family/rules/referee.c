#include "core/family/rules/referee.h"

#include "core/numeric/double_double.h"
#include "core/numeric/whole.h"

static const double WORK_PER_ROW = 8, WORK_PER_ASSIGNMENT = 4, WORK_PER_COUNTER = 0.5;

/* As for any list of rates, chances fill a roll when their sum is this close to 1: below it by
 * rounding alone, above it also by a last digit typed too high. */
static const double SLACK_BELOW = 1e-14, SLACK_ABOVE = 1e-9;

odds_status rules_start_referee(const rules_table *table, odds_job *job, rules_referee *out) {
    *out = (rules_referee){.table = table};
    out->scene.holding = odds_alloc(job, table->counters, sizeof *out->scene.holding);
    out->outcome = odds_alloc(job, table->rows + 1, sizeof *out->outcome);
    return out->scene.holding && out->outcome ? ODDS_OK : ODDS_NO_MEMORY;
}

/* True without a fault. With one, it notes where that arose. */
static bool is_sound(rules_referee *referee, rules_part part, size_t row, const double *counter) {
    if (referee->scope.fault.kind == FAULT_NONE) {
        return true;
    }
    referee->scene.part = part;
    referee->scene.row = row;
    memcpy(referee->scene.holding, counter, referee->table->counters * sizeof *counter);
    return false;
}

/* Takes a row's chance from what is `left` of the roll. */
static double take_chance(const rules_term *term, rules_scope *scope, odds_dd *left) {
    double chance = term ? rules_evaluate(term, scope) : scope->rest;
    if (chance <= 0) {
        return chance < -SLACK_BELOW ? rules_fail(scope, FAULT_NEGATIVE_CHANCE, term, chance) : 0;
    }
    *left = dd_add_double(*left, -chance);
    scope->rest = left->hi > SLACK_BELOW ? left->hi : 0;
    return left->hi >= -SLACK_ABOVE ? chance
                                    : rules_fail(scope, FAULT_CHANCES_OVER, term, 1 - left->hi);
}

static void fill_roll(rules_referee *referee, double left) {
    if (left > SLACK_BELOW) {
        referee->outcome[referee->outcomes++] = (rules_outcome){RULES_NO_ROW, left};
    } else if (1 - left != 1) {
        for (size_t i = 0; i < referee->outcomes; i++) {
            referee->outcome[i].chance /= 1 - left;
        }
    }
}

bool rules_weigh_roll(rules_referee *referee, size_t roll, const double *counter) {
    const rules_table *table = referee->table;
    rules_scope *scope = &referee->scope;
    odds_dd left = dd_of(1);
    scope->counter = counter;
    scope->rest = 1;
    referee->outcomes = 0;
    for (size_t at = table->first_row[roll]; at < table->first_row[roll + 1]; at++) {
        const rules_row *row = &table->row[at];
        scope->work += WORK_PER_ROW;
        bool holds = !row->condition || rules_evaluate(row->condition, scope) != 0;
        if (!is_sound(referee, PART_IF, at, counter)) {
            return false;
        }
        double chance = holds ? take_chance(row->chance, scope, &left) : 0;
        if (!is_sound(referee, PART_CHANCE, at, counter)) {
            return false;
        }
        if (chance > 0) {
            referee->outcome[referee->outcomes++] = (rules_outcome){at, chance};
        }
        if (holds && !row->chance) {
            break;
        }
    }
    fill_roll(referee, left.hi);
    return true;
}

static double whole_value(const rules_term *term, rules_scope *scope) {
    double value = odds_snap(rules_evaluate(term, scope));
    if (fabs(value) >= ODDS_MAX_COUNT) {
        return rules_fail(scope, FAULT_COUNTER_TOO_LARGE, term, value);
    }
    double whole = (double)(int64_t)value;
    return whole == value ? whole : rules_fail(scope, FAULT_NOT_WHOLE, term, value);
}

bool rules_carry_out(rules_referee *referee, size_t row, const double *before, double *after) {
    const rules_table *table = referee->table;
    rules_scope *scope = &referee->scope;
    size_t assignments = row == RULES_NO_ROW ? 0 : table->row[row].assignments;
    memcpy(after, before, table->counters * sizeof *after);
    scope->counter = after;
    scope->work +=
        WORK_PER_COUNTER * (double)table->counters + WORK_PER_ASSIGNMENT * (double)assignments;
    for (size_t i = 0; i < assignments && scope->fault.kind == FAULT_NONE; i++) {
        const rules_assignment *then = &table->row[row].then[i];
        referee->scene.counter = then->counter;
        after[then->counter] = whole_value(then->value, scope);
    }
    return is_sound(referee, PART_THEN, row, before);
}

bool rules_find_cost(rules_referee *referee, const double *counter, double *cost) {
    const rules_term *term = referee->table->cost;
    referee->scope.counter = counter;
    *cost = term ? odds_snap(rules_evaluate(term, &referee->scope)) + 0.0 : 1;
    if (*cost < 0) {
        rules_fail(&referee->scope, FAULT_NEGATIVE_COST, term, *cost);
    }
    return is_sound(referee, PART_COST, RULES_NO_ROW, counter);
}

bool rules_test_done(rules_referee *referee, const double *counter, bool *is_done) {
    const rules_term *term = referee->table->done;
    referee->scope.counter = counter;
    *is_done = term && rules_evaluate(term, &referee->scope) != 0;
    return is_sound(referee, PART_DONE, RULES_NO_ROW, counter);
}
