/* Numbers as text that reads back to the same bits. */
#ifndef LOOTODDS_SHEET_FORMULA_SPELL_H
#define LOOTODDS_SHEET_FORMULA_SPELL_H

typedef struct {
    char text[32];
} formula_digits;

/* In the fewest digits; a count is written out in full. */
formula_digits formula_spell_number(double number);

/* The same, into room for a formula_digits. Returns the end, where there may be no null. */
char *formula_write_number(double number, char *out);

#endif
