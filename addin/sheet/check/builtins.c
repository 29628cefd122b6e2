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
          u"iserror|iserr|isna|iseven|isodd|indirect|bitand|bitor|bitxor|bitlshift|bitrshift|"
          u"roundsig|iso.ceiling|combina|delta|gestep|decimal|hex2dec|bin2dec|leftb|rightb|midb|"
          u"lenb|proper|char|code|unicode|unichar|jis|sin|cos|tan|atan|tanh|gamma|gammaln|"
          u"negbinomdist|negbinom.dist|poisson.dist|critbinom|binom.inv|normdist|norm.dist|"
          u"normsdist|norm.s.dist|norminv|norm.inv|normsinv|norm.s.inv|expondist|expon.dist|date|"
          u"year|month|day|weekday|days|address|randbetween"},
    {"e", u"iferror|ifna"},
    {"eb", u"if|choose|switch"},
    {"r", u"sum|sumsq|product|min|max|mina|maxa|average|median|count|counta|countblank|and|or|xor|"
          u"gcd|lcm|concat|textjoin|subtotal|ifs"},
    {"rv", u"index|offset|large|small|percentile|percentile.inc|quartile|countif"},
    {"rvr", u"sumif|averageif"},
    {"rvrvrvrvr", u"countifs"},
    {"rrvrvrvrvr", u"sumifs|averageifs|minifs|maxifs"},
    {"vav", u"vlookup|hlookup|match"},
    {"vrv", u"rank|rank.eq|rank.avg"},
    {"va", u"lookup|xmatch"},
};

sheet_span check_without_analysis(sheet_span text) {
    static const uint16_t PREFIX[] = u"com.sun.star.sheet.addin.analysis.get";
    size_t length = sizeof PREFIX / sizeof *PREFIX - 1;
    bool has_it = text.length > length && sheet_span_is((sheet_span){text.at, length}, PREFIX);
    return has_it ? (sheet_span){text.at + length, text.length - length} : text;
}

check_taking check_how_taken(const check_term *call, size_t place) {
    sheet_span name = check_without_analysis(call->name);
    for (size_t i = 0; i < sizeof BUILTINS / sizeof *BUILTINS; i++) {
        if (sheet_is_listed(name, BUILTINS[i].names)) {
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

/* As in "B2:B9" or "B2:B"&Last. */
static bool spells_range(const check_term *term) {
    for (const check_term *it = term->parts; it && term->kind == TERM_OPERATION; it = it->next) {
        if (spells_range(check_meaning(it))) {
            return true;
        }
    }
    bool is_text = term->kind == TERM_CONSTANT && term->constant.kind == CELL_TEXT;
    for (size_t i = 0; is_text && i < term->constant.length; i++) {
        if (term->constant.text[i] == ':') {
            return true;
        }
    }
    return false;
}

bool check_gives_range(const check_term *call) {
    const check_term *source = argument(call, 0);
    if (source && sheet_span_is(call->name, u"indirect")) {
        return spells_range(source);
    }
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
