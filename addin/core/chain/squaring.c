#include "core/chain/squaring.h"

enum { STUCK = ODDS_POWERS_DONE + 1, FIRST_LINE };

double chain_matrix_size(const chain_paid *chain) {
    double size = FIRST_LINE;
    for (size_t state = 0; state < chain->states; state++) {
        size += chain->steps[state];
    }
    return size;
}

static void write_legs(const chain_paid *chain, size_t state, const size_t *entrance, double *row) {
    for (size_t l = chain->first[state]; l < chain->first[state + 1]; l++) {
        odds_scaled chance = scaled_rounded(chain->leg[l].chance);
        row[entrance[chain->leg[l].to]] = scaled_value(scaled_times(chance, scaled_of(ODDS_ONE)));
    }
}

odds_powers *chain_powers(const chain_paid *chain, odds_job *job) {
    odds_powers *powers = odds_powers_new(job, (size_t)chain_matrix_size(chain));
    size_t *entrance = odds_alloc(job, chain->states + 2, sizeof *entrance);
    if (!powers || !entrance) {
        return NULL;
    }
    for (size_t i = 0, place = FIRST_LINE; i < chain->states; place += (size_t)chain->steps[i++]) {
        entrance[i] = place;
    }
    entrance[chain->states] = ODDS_POWERS_DONE;
    entrance[chain->states + 1] = STUCK;
    odds_powers_row(powers, STUCK)[STUCK] = ODDS_ONE;
    for (size_t i = 0; i < chain->states; i++) {
        size_t last = entrance[i] + (size_t)chain->steps[i] - 1;
        for (size_t place = entrance[i]; place < last; place++) {
            odds_powers_row(powers, place)[place + 1] = ODDS_ONE;
        }
        write_legs(chain, i, entrance, odds_powers_row(powers, last));
    }
    write_legs(chain, chain->states, entrance, odds_powers_start(powers));
    odds_free(job, entrance);
    return powers;
}
