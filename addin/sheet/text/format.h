/* Numbers as text, with a decimal point whatever the process's locale. */
#ifndef LOOTODDS_SHEET_TEXT_FORMAT_H
#define LOOTODDS_SHEET_TEXT_FORMAT_H

typedef struct {
    char text[32];
} sheet_figure;

/* To `digits` significant digits, from 1 to 17, without trailing zeros. */
sheet_figure sheet_format(double number, int digits);

/* With the fewest digits that read back as the same number. */
sheet_figure sheet_format_exactly(double number);

/* The same for a finite number in a formula: with an exponent or as a percentage, where the plain
 * form is long and that is shorter. */
sheet_figure sheet_format_briefly(double number);

/* The nearest number that has only `digits` significant digits. */
double sheet_round_to_digits(double number, int digits);

#endif
