#include "sheet/say/suspect_entries.h"

#include <math.h>

/* The serial numbers of 1 January 2020 and 2050. A typed 1/8 falls in the present year. */
static const double FIRST_DATE = 43831, LAST_DATE = 54789;

size_t sheet_find_total_row(const sheet_arg *rates) {
    if (!rates->entry || rates->columns != 1 || rates->rows < 3) {
        return SHEET_NONE;
    }
    size_t last = rates->rows - 1;
    double others = 0;
    for (size_t row = 0; row < last; row++) {
        others += rates->entry[row];
    }
    double total = rates->entry[last];
    return total > 0 && fabs(others - total) <= 1e-9 * total ? last : SHEET_NONE;
}

size_t sheet_find_date(const sheet_arg *rates) {
    size_t found = SHEET_NONE;
    for (size_t entry = 0; entry < rates->rows * rates->columns; entry++) {
        double rate = sheet_at(rates, entry);
        if (rate >= FIRST_DATE && rate <= LAST_DATE && rate == floor(rate) &&
            fmod(rate, 500) != 0) {
            found = found == SHEET_NONE ? entry : found;
        } else if (rate > 1) {
            return SHEET_NONE;
        }
    }
    return found;
}
