#include "sheet/text/format.h"

#include "sheet/text/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Numbers from 10^LEAST_PLAIN to below 10^MOST_PLAIN, so every count, are written out in full. */
enum { LEAST_PLAIN = -7, MOST_PLAIN = 16 };

/* A number of up to this many characters is left in its plain form. */
enum { BRIEF_ENOUGH = 9 };

/* d.ddd times 10^exponent. */
typedef struct {
    char digit[DBL_DECIMAL_DIG];
    int digits, exponent;
} decimal;

static decimal to_decimal(double size, int digits) {
    char printed[48];
    snprintf(printed, sizeof printed, "%.*e", digits - 1, size);
    decimal d = {.digits = 0};
    const char *at = printed;
    for (; *at && *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9' && d.digits < DBL_DECIMAL_DIG) {
            d.digit[d.digits++] = *at;
        }
    }
    d.exponent = *at ? (int)strtol(at + 1, NULL, 10) : 0;
    while (d.digits > 1 && d.digit[d.digits - 1] == '0') {
        d.digits--;
    }
    return d;
}

/* Writes the digits with the first in the place of 10^top, and returns the end. */
static char *write_digits(const decimal *d, int top, char *out) {
    int bottom = top - d->digits + 1;
    for (int place = top > 0 ? top : 0; place >= bottom || place >= 0; place--) {
        if (place == -1) {
            *out++ = '.';
        }
        *out++ = (char)(place <= top && place >= bottom ? d->digit[top - place] : '0');
    }
    return out;
}

static sheet_figure write_decimal(double number, int digits, bool may_be_plain) {
    sheet_figure figure = {{0}};
    char *out = figure.text;
    if (number < 0) {
        *out++ = '-';
    }
    decimal d = to_decimal(fabs(number), digits);
    bool is_plain = may_be_plain && d.exponent >= LEAST_PLAIN && d.exponent < MOST_PLAIN;
    out = write_digits(&d, is_plain ? d.exponent : 0, out);
    if (!is_plain) {
        snprintf(out, sizeof figure.text - (size_t)(out - figure.text), "e%d", d.exponent);
    }
    return figure;
}

sheet_figure sheet_format(double number, int digits) {
    if (!isfinite(number)) {
        return isnan(number) ? (sheet_figure){"?"}
               : number > 0  ? (sheet_figure){"∞"}
                             : (sheet_figure){"-∞"};
    }
    return write_decimal(number, digits, true);
}

double sheet_round_to_digits(double number, int digits) {
    if (!isfinite(number)) {
        return number;
    }
    decimal d = to_decimal(fabs(number), digits);
    return copysign(sheet_from_digits(d.digit, (size_t)d.digits, d.exponent - d.digits + 1),
                    number);
}

static int exact_digits(double number) {
    /* Any decimal of DBL_DIG digits survives the trip through a normal double. */
    int digits = fabs(number) < DBL_MIN ? 1 : DBL_DIG;
    while (digits < DBL_DECIMAL_DIG && sheet_round_to_digits(number, digits) != number) {
        digits++;
    }
    return digits;
}

sheet_figure sheet_format_exactly(double number) {
    return sheet_format(number, exact_digits(number));
}

sheet_figure sheet_format_briefly(double number) {
    int digits = exact_digits(number);
    sheet_figure best = sheet_format(number, digits);
    if (strlen(best.text) <= BRIEF_ENOUGH) {
        return best;
    }
    sheet_figure other = write_decimal(number, digits, false);
    best = strlen(other.text) < strlen(best.text) ? other : best;

    /* 0.7% is 0.006999999999999999. */
    double percent = sheet_round_to_digits(number * 100, DBL_DIG);
    other = sheet_format(percent, DBL_DIG);
    size_t length = strlen(other.text);
    other.text[length] = '%';
    return percent / 100 == number && length + 1 < strlen(best.text) ? other : best;
}
