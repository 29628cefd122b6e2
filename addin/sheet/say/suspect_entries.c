#include "sheet/say/suspect_entries.h"

#include <math.h>

/* The serial numbers of 1 January 2020 and 2050. A typed 1/8 falls in the present year. */
static const double FIRST_DATE = 43831, LAST_DATE = 54789;

static const double SAME_SUM = 1e-9;

/* Ids as configs number them, and the fields of one entry: id, least, most and weight. */
static const double LEAST_ID_IN_RUN = 1000, WIDEST_GAP_IN_RUN = 10;
static const double LEAST_LONE_ID = 1e5, ID_OVER_WEIGHT = 1000, ROUND = 100;
enum { MOST_FIELDS = 4 };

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
    return total > 0 && fabs(others - total) <= SAME_SUM * total ? last : SHEET_NONE;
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

static double sum_of(const sheet_arg *rates) {
    double sum = 0;
    for (size_t row = 0; row < rates->rows; row++) {
        sum += sheet_at(rates, row);
    }
    return sum;
}

bool sheet_rates_fill(const sheet_arg *rates, double whole) {
    double sum = sum_of(rates);
    whole = whole > 0 || sum == 0 ? whole : pow(10, round(log10(sum)));
    return fabs(sum - whole) <= SAME_SUM * whole;
}

static bool is_run_of_ids(const sheet_arg *rates, size_t stride) {
    size_t count = 0;
    for (size_t row = 0; row < rates->rows; row += stride, count++) {
        double id = rates->entry[row], gap = row > 0 ? id - rates->entry[row - stride] : 1;
        if (id < LEAST_ID_IN_RUN || id != floor(id) || gap < 1 || gap > WIDEST_GAP_IN_RUN) {
            return false;
        }
    }
    return count >= (stride == 1 ? 3 : 2);
}

/* A large weight for "nothing" is a round number, or makes the sum one. */
static size_t find_giant(const sheet_arg *rates) {
    size_t first = SHEET_NONE;
    double least_large = INFINITY, most_small = 0;
    for (size_t row = 0; row < rates->rows; row++) {
        double weight = rates->entry[row];
        if (weight < LEAST_LONE_ID) {
            most_small = fmax(most_small, weight);
        } else if (weight == floor(weight)) {
            least_large = fmin(least_large, weight);
            first = first == SHEET_NONE && fmod(weight, ROUND) != 0 ? row : first;
        }
    }
    bool dwarfs = most_small > 0 && least_large >= ID_OVER_WEIGHT * most_small;
    return dwarfs && fmod(sum_of(rates), ROUND * ROUND) != 0 ? first : SHEET_NONE;
}

size_t sheet_find_id(const sheet_arg *rates) {
    if (!rates->entry || rates->columns != 1) {
        return SHEET_NONE;
    }
    for (size_t stride = 1; stride <= MOST_FIELDS; stride++) {
        if (is_run_of_ids(rates, stride)) {
            return 0;
        }
    }
    return find_giant(rates);
}
