/* What all the DECK functions read alike. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_DECK_LIST_H
#define LOOTODDS_SHEET_FUNCTIONS_DECK_LIST_H

#include "core/family/deck/deck.h"
#include "sheet/body.h"

/* `deck` and `copies`. #NUM! if the copies are more than the deck. */
bool deck_read_list(sheet_call *call, deck_list *out);

/* #NUM! if `seen` is. */
bool deck_check_seen(sheet_call *call);

#endif
