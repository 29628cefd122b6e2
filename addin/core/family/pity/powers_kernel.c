#include "core/family/pity/powers.h"

#include "core/numeric/subnormals.h"

enum { VECTORS = 4, COLUMNS = VECTORS * ODDS_LANES };

/* A player who already has w wins reads the power's row w layers further on. */
void ODDS_KERNEL(pity_row_times)(const pity_powers *powers, const double *row,
                                 const pity_power *power, size_t count, double *out) {
    size_t places = powers->places, stride = powers->stride;
    unsigned mode = odds_flush_subnormals();
    for (size_t column = 0; column < count; column += COLUMNS) {
        odds_vector sum[VECTORS] = {0};
        size_t end = column + COLUMNS < count ? column + COLUMNS : count;
        for (size_t place = 0; place < places; place++) {
            const double *goes = power->rows + place * stride + column;
            for (size_t shift = 0; shift < end; shift += places) {
                odds_vector players = odds_splat(row[shift + place]);
#pragma GCC unroll 4
                for (size_t v = 0; v < VECTORS; v++) {
                    sum[v] = odds_muladd(players, odds_load(goes - shift + v * ODDS_LANES), sum[v]);
                }
            }
        }
#pragma GCC unroll 4
        for (size_t v = 0; v < VECTORS; v++) {
            odds_store(out + column + v * ODDS_LANES, sum[v]);
        }
    }
    odds_restore_subnormals(mode);
}
