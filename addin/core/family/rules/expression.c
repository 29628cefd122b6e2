#include "core/family/rules/expression.h"

#include "core/numeric/portable_power.h"
#include "core/numeric/whole.h"

#include <assert.h>
#include <float.h>

static const double WORK_PER_TERM = 5, WORK_PER_REMAINDER = 10;

/* fmod takes a step for each bit of the quotient, and there may be 2,000. */
static const double WORK_PER_FMOD = 50, WORK_PER_LONG_FMOD = 10000;

/* Spreadsheets see 15 digits, so that 0.1 + 0.2 = 0.3 holds and 0.3 - 0.1 - 0.2 is 0. */
static const double UNSEEN = 0x1p-48;

double rules_fail(rules_scope *scope, rules_fault_kind kind, const rules_term *term,
                  double number) {
    if (scope->fault.kind == FAULT_NONE) {
        scope->fault = (rules_fault){kind, term, number};
    }
    return 0;
}

static bool is_count(double x) {
    return fabs(x) <= ODDS_MAX_COUNT && x == (double)(int64_t)x;
}

/* Whole numbers are exact, and so differ however large they are. */
static double difference(double a, double b) {
    double gap = a - b;
    return gap != 0 && fabs(gap) < UNSEEN * fabs(a) && !(is_count(a) && is_count(b)) ? 0 : gap;
}

/* It has the sign of the divisor. */
static double modulo(double a, double b, rules_scope *scope) {
    double rest;
    if (is_count(a) && is_count(b)) {
        scope->work += WORK_PER_REMAINDER;
        rest = (double)((int64_t)a % (int64_t)b);
    } else {
        scope->work += fabs(a / b) < ODDS_MAX_COUNT ? WORK_PER_FMOD : WORK_PER_LONG_FMOD;
        rest = fmod(a, b);
    }
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static double power(const rules_term *term, double base, double exponent, rules_scope *scope) {
    if (base == 0) {
        rules_fault_kind kind = exponent < 0 ? FAULT_DIVISION_BY_ZERO : FAULT_NO_POWER;
        return exponent > 0 ? 0 : rules_fail(scope, kind, term, base);
    }
    if (base < 0 && exponent != floor(exponent)) {
        return rules_fail(scope, FAULT_NO_POWER, term, base);
    }
    scope->work += ODDS_PORTABLE_POWER_WORK;
    double size = odds_portable_power(fabs(base), exponent);
    return base < 0 && exponent / 2 != floor(exponent / 2) ? -size : size;
}

static double entry_at(const rules_term *term, double place, rules_scope *scope) {
    const rules_list *list = term->list;
    place = odds_snap(place);
    if (place < 1) {
        return rules_fail(scope, FAULT_BEFORE_LIST, term, place);
    }
    return list->entry[place < (double)list->length ? (size_t)place - 1 : list->length - 1];
}

static double in_range(const rules_term *term, double x, rules_scope *scope) {
    return fabs(x) <= DBL_MAX ? x : rules_fail(scope, FAULT_OVERFLOW, term, 0);
}

/* Most operands are leaves, which are not worth a call. */
static inline double operand(const rules_term *term, size_t which, rules_scope *scope) {
    const rules_term *it = term->operand[which];
    return it->operation == TERM_NUMBER    ? it->number
           : it->operation == TERM_COUNTER ? scope->counter[it->counter]
                                           : rules_evaluate(it, scope);
}

static inline double apply_to_two(const rules_term *term, double a, double b, rules_scope *scope) {
    switch (term->operation) {
    case TERM_ADD:
        return in_range(term, difference(a, -b), scope);
    case TERM_SUBTRACT:
        return in_range(term, difference(a, b), scope);
    case TERM_MULTIPLY:
        return in_range(term, a * b, scope);
    case TERM_DIVIDE:
        return b == 0 ? rules_fail(scope, FAULT_DIVISION_BY_ZERO, term, b)
                      : in_range(term, a / b, scope);
    case TERM_POWER:
        return in_range(term, power(term, a, b, scope), scope);
    case TERM_MOD:
        return b == 0 ? rules_fail(scope, FAULT_DIVISION_BY_ZERO, term, b) : modulo(a, b, scope);
    case TERM_MIN:
        return a < b ? a : b;
    case TERM_MAX:
        return a > b ? a : b;
    case TERM_AND:
        return a != 0 && b != 0;
    case TERM_OR:
        return a != 0 || b != 0;
    case TERM_EQUAL:
        return difference(a, b) == 0;
    case TERM_UNEQUAL:
        return difference(a, b) != 0;
    case TERM_LESS:
        return difference(a, b) < 0;
    case TERM_AT_MOST:
        return difference(a, b) <= 0;
    case TERM_GREATER:
        return difference(a, b) > 0;
    default:
        assert(term->operation == TERM_AT_LEAST);
        return difference(a, b) >= 0;
    }
}

double rules_evaluate(const rules_term *term, rules_scope *scope) {
    scope->work += WORK_PER_TERM;
    if (term->operation >= TERM_ADD) {
        double first = operand(term, 0, scope);
        return apply_to_two(term, first, operand(term, 1, scope), scope);
    }
    switch (term->operation) {
    case TERM_NUMBER:
        return term->number;
    case TERM_COUNTER:
        return scope->counter[term->counter];
    case TERM_REST:
        return scope->rest;
    case TERM_NEGATE:
        return -operand(term, 0, scope);
    case TERM_PERCENT:
        return operand(term, 0, scope) / 100;
    case TERM_NOT:
        return operand(term, 0, scope) == 0;
    case TERM_INT:
        return floor(odds_snap(operand(term, 0, scope)));
    case TERM_ABS:
        return fabs(operand(term, 0, scope));
    case TERM_INDEX:
        return entry_at(term, operand(term, 0, scope), scope);
    default:
        assert(term->operation == TERM_IF);
        return operand(term, operand(term, 0, scope) != 0 ? 1 : 2, scope);
    }
}
