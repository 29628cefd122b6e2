/* A TABLEMODEL's text, which keeps only the rows that `root` reaches. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_TABLE_TEXT_H
#define LOOTODDS_SHEET_FUNCTIONS_TABLE_TEXT_H

#include "sheet/functions/table/goal.h"

bool table_spell(sheet_call *call, const table_request *ask);

#endif
