/* Writes a model's text. A family's own `spell` is made of these, which put in the commas. */
#ifndef LOOTODDS_SHEET_MODEL_SPELL_H
#define LOOTODDS_SHEET_MODEL_SPELL_H

#include "sheet/call.h"

/* Says "name",value for an argument as it was read, if it was given. */
void sheet_spell_argument(sheet_call *call, size_t slot);

/* Says "name", and then the family says its value. */
void sheet_spell_name(sheet_call *call, size_t slot);

/* Says a cell, or a range as an array without the blank rows and columns at its end. */
void sheet_spell_value(sheet_call *call, const sheet_value *value);

/* Says one cell, with no comma. */
void sheet_spell_cell(sheet_call *call, sheet_cell cell);

/* Starts the next argument. */
void sheet_spell_comma(sheet_call *call);

#endif
