#include "sheet/text/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An exponent is read up to here, which is past any double even after SHEET_MAX_DIGITS digits. */
enum { MAX_EXPONENT = 10000 };

typedef struct {
    sheet_span text;
    size_t at;
} cursor;

/* A numeral's digits, and where its commas and its point stood among them. */
typedef struct {
    char digit[SHEET_MAX_DIGITS];
    size_t digits;
    size_t commas, last_comma;
    bool in_threes;  /* every comma so far could part thousands */
    bool has_spaces; /* they part its thousands, so a comma can only be its point */
    bool has_point;
    size_t point;
    long exponent;
} numeral;

static uint16_t peek(const cursor *c) {
    return c->at < c->text.length ? sheet_fold(c->text.at[c->at]) : 0;
}

static bool take(cursor *c, uint16_t unit) {
    bool found = peek(c) == unit;
    c->at += found;
    return found;
}

static void skip_spaces(cursor *c) {
    while (take(c, ' ')) {
    }
}

static bool take_minus(cursor *c) {
    return !take(c, '+') && take(c, '-');
}

static size_t take_digits(cursor *c, numeral *n) {
    size_t before = n->digits;
    while (sheet_is_digit(peek(c)) && n->digits < SHEET_MAX_DIGITS) {
        n->digit[n->digits++] = (char)peek(c);
        c->at++;
    }
    return n->digits - before;
}

static bool take_exponent(cursor *c, numeral *n) {
    if (!take(c, 'e')) {
        return true;
    }
    bool negative = take_minus(c);
    size_t start = c->at;
    for (; sheet_is_digit(peek(c)); c->at++) {
        if (n->exponent < MAX_EXPONENT) {
            n->exponent = n->exponent * 10 + (peek(c) - '0');
        }
    }
    n->exponent = negative ? -n->exponent : n->exponent;
    return c->at > start;
}

/* A plain, no-break, figure, thin or narrow space, and then just three digits. */
static bool take_spaced_thousand(cursor *c, numeral *n) {
    if (c->at >= c->text.length ||
        !sheet_is_one_of(c->text.at[c->at], u" \u00A0\u2007\u2009\u202F")) {
        return false;
    }
    cursor after = {c->text, c->at + 1};
    size_t before = n->digits;
    bool found = take_digits(&after, n) == 3;
    c->at = found ? after.at : c->at;
    n->digits = found ? n->digits : before;
    return found;
}

static bool take_numeral(cursor *c, numeral *n) {
    n->digits = n->commas = n->last_comma = 0;
    n->exponent = 0;
    size_t group = take_digits(c, n);
    n->in_threes = group >= 1 && group <= 3 && n->digit[0] != '0';
    n->has_spaces = false;
    while (n->in_threes && take_spaced_thousand(c, n)) {
        n->has_spaces = true;
    }
    n->in_threes = n->in_threes && !n->has_spaces;
    while (group > 0 && take(c, ',')) {
        n->commas++;
        n->last_comma = n->digits;
        group = take_digits(c, n);
        n->in_threes = n->in_threes && group == 3;
    }
    n->point = n->digits;
    n->has_point = take(c, '.');
    if (n->has_point) {
        take_digits(c, n);
    }
    bool commas_fit =
        n->commas == 0 || n->in_threes || (n->commas == 1 && group > 0 && !n->has_point);
    return n->digits > 0 && commas_fit && take_exponent(c, n);
}

/* One and a half, or fifteen hundred? */
static bool has_doubtful_comma(const numeral *n) {
    return n->commas == 1 && n->in_threes && !n->has_point;
}

/* Nobody writes a fifth as 1/5.000, but much of Europe writes a five-thousandth so. */
static bool has_doubtful_point(const numeral *n) {
    return n->commas == 0 && n->in_threes && n->digits == n->point + 3 && n->exponent == 0 &&
           n->digit[n->digits - 1] == '0';
}

double sheet_from_digits(const char *digits, size_t count, long exponent) {
    /* Clinger (1990): where the digits and the power are both exact, one operation rounds rightly.
     */
    static const double POWER[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (count <= DBL_DIG && (size_t)labs(exponent) < sizeof POWER / sizeof *POWER) {
        double whole = 0;
        for (size_t i = 0; i < count; i++) {
            whole = whole * 10 + (digits[i] - '0');
        }
        return exponent < 0 ? whole / POWER[-exponent] : whole * POWER[exponent];
    }
    /* With no decimal mark in it, strtod reads this alike in every locale. */
    char plain[SHEET_MAX_DIGITS + 24];
    memcpy(plain, digits, count);
    snprintf(plain + count, sizeof plain - count, "e%ld", exponent);
    return strtod(plain, NULL);
}

/* How many digits follow the decimal mark. Commas in threes part thousands. */
static size_t decimals(const numeral *n) {
    return n->digits - (n->commas > 0 && !n->in_threes ? n->last_comma : n->point);
}

/* The numeral times 10^shift, rounded once. */
static double value_of(const numeral *n, long shift) {
    return sheet_from_digits(n->digit, n->digits, n->exponent + shift - (long)decimals(n));
}

static long take_share_sign(cursor *c) {
    return take(c, '%') ? -2 : take(c, u'‰') ? -3 : take(c, u'‱') ? -4 : 0;
}

/* The power of ten that makes both whole, where a double then holds both exactly; else 0. With it
 * 0.1/3 is rounded once, as 1/30. */
static long common_shift(const numeral *top, const numeral *bottom) {
    size_t shift = decimals(top) > decimals(bottom) ? decimals(top) : decimals(bottom);
    bool is_exact = top->digits - decimals(top) + shift <= DBL_DIG &&
                    bottom->digits - decimals(bottom) + shift <= DBL_DIG;
    return is_exact && top->exponent == 0 && bottom->exponent == 0 ? (long)shift : 0;
}

static sheet_text_form read_fraction(cursor *c, const numeral *top, double *number) {
    numeral bottom;
    skip_spaces(c);
    /* 1 125/500 may be one and a quarter. */
    if (!take_numeral(c, &bottom) || c->at != c->text.length ||
        (top->has_spaces && !bottom.has_spaces)) {
        return TEXT_OTHER;
    }
    if (has_doubtful_point(&bottom) ||
        (has_doubtful_comma(top) && !(bottom.commas > 0 && bottom.in_threes))) {
        return TEXT_AMBIGUOUS;
    }
    long shift = common_shift(top, &bottom);
    double whole = value_of(&bottom, shift);
    if (whole == 0 || isinf(whole)) {
        return TEXT_OTHER;
    }
    *number = value_of(top, shift) / whole;
    return TEXT_SHARE;
}

/* Calc's AutoCorrect turns a typed 1/4, 1/2 or 3/4 into one of three neighbouring characters. */
static bool take_quarters(cursor *c, double *number) {
    uint16_t unit = peek(c);
    bool found = unit >= u'¼' && unit <= u'¾' && c->at + 1 == c->text.length;
    if (found) {
        *number = (unit - u'¼' + 1) / 4.0;
        c->at++;
    }
    return found;
}

static sheet_text_form read_unsigned(cursor *c, double *number) {
    if (take_quarters(c, number)) {
        return TEXT_SHARE;
    }
    numeral first;
    if (!take_numeral(c, &first)) {
        return TEXT_OTHER;
    }
    skip_spaces(c);
    if (take(c, '/')) {
        return read_fraction(c, &first, number);
    }
    if (take(c, 'i')) {
        return take(c, 'n') ? read_fraction(c, &first, number) : TEXT_OTHER;
    }
    long shift = take_share_sign(c);
    if (c->at != c->text.length) {
        return TEXT_OTHER;
    }
    if (has_doubtful_comma(&first)) {
        return TEXT_AMBIGUOUS;
    }
    *number = value_of(&first, shift);
    return shift ? TEXT_SHARE : TEXT_NUMBER;
}

sheet_text_form sheet_read_number(sheet_span text, double *number) {
    cursor c = {sheet_trim(text), 0};
    bool negative = take_minus(&c);
    double size = 0;
    sheet_text_form form = read_unsigned(&c, &size);
    if (isinf(size)) {
        return TEXT_OTHER;
    }
    *number = negative ? 0 - size : size;
    return form;
}

bool sheet_has_doubtful_point(sheet_span text) {
    cursor c = {text, 0};
    numeral n;
    return take_numeral(&c, &n) && c.at == text.length && has_doubtful_point(&n);
}
