#include "sheet/check/builtins.h"

#include <string.h>

/* A letter of check_taking for each argument, the last repeating. */
static const struct {
    const char *takes;
    const uint16_t *names;
} BUILTINS[] = {
    {"v", u"abs|sign|int|trunc|round|roundup|rounddown|mround|ceiling|floor|ceiling.math|"
          u"floor.math|ceiling.precise|floor.precise|even|odd|mod|quotient|power|sqrt|exp|ln|log|"
          u"log10|fact|combin|permut|binomdist|binom.dist|hypgeomdist|hypgeom.dist|poisson|not|n|t|"
          u"value|numbervalue|text|fixed|trim|clean|asc|upper|lower|left|right|mid|len|find|search|"
          u"substitute|replace|rept|regex|concatenate|exact|isnumber|istext|isnontext|isblank|"
          u"iserror|iserr|isna|iseven|isodd|indirect"},
    {"e", u"iferror|ifna"},
    {"eb", u"if|choose|switch"},
    {"r", u"sum|sumsq|product|min|max|mina|maxa|average|median|count|counta|countblank|and|or|xor|"
          u"gcd|lcm|concat|textjoin|subtotal|ifs"},
    {"rv", u"index|offset|large|small|percentile|countif"},
    {"rvr", u"sumif|averageif"},
    {"rvrvrvrvr", u"countifs"},
    {"rrvrvrvrvr", u"sumifs|averageifs|minifs|maxifs"},
    {"vav", u"vlookup|hlookup|match"},
};

check_taking check_how_taken(const check_term *call, size_t place) {
    for (size_t i = 0; i < sizeof BUILTINS / sizeof *BUILTINS; i++) {
        if (sheet_is_listed(call->name, BUILTINS[i].names)) {
            size_t last = strlen(BUILTINS[i].takes) - 1;
            return (check_taking)BUILTINS[i].takes[place < last ? place : last];
        }
    }
    return TAKES_ARRAY;
}

bool check_is_conditional(const check_term *call) {
    return call->kind == TERM_CALL &&
           sheet_is_listed(call->name, u"if|ifs|choose|switch|iferror|ifna|iserror|iserr|isna|"
                                       u"isnumber|istext|count|counta|aggregate|let");
}

static const check_term *argument(const check_term *call, size_t place) {
    const check_term *it = call->parts;
    for (; it && place > 0; place--) {
        it = it->next;
    }
    return it ? check_meaning(it) : NULL;
}

/* An empty slot counts as 0. */
static bool is_at_most(const check_term *term, double most) {
    return term && term->kind == TERM_CONSTANT &&
           (term->constant.kind == CELL_EMPTY ||
            (term->constant.kind == CELL_NUMBER && term->constant.number <= most));
}

/* OFFSET's height or width, which is the range's own where it is left off. */
static bool is_several(const check_term *size, int32_t own) {
    return !size || is_at_most(size, 0) ? own > 1 : !is_at_most(size, 1);
}

bool check_gives_range(const check_term *call) {
    const check_term *source = argument(call, 0);
    if (!source || source->kind != TERM_CELLS) {
        return false;
    }
    check_area area = source->area;
    if (sheet_span_is(call->name, u"offset")) {
        return is_several(argument(call, 3), area.rows) ||
               is_several(argument(call, 4), area.columns);
    }
    return sheet_span_is(call->name, u"index") &&
           ((area.rows > 1 && is_at_most(argument(call, 1), 0)) ||
            (area.columns > 1 && is_at_most(argument(call, 2), 0)));
}
