/* The 32-point Gauss-Legendre rule, exact for polynomials up to degree 63. */
#ifndef LOOTODDS_CORE_NUMERIC_GAUSS_LEGENDRE_H
#define LOOTODDS_CORE_NUMERIC_GAUSS_LEGENDRE_H

/* Its positive half on -1..1, from the outside in, as double-doubles. */
enum { ODDS_GAUSS_PAIRS = 16, ODDS_GAUSS_NODES = 2 * ODDS_GAUSS_PAIRS };
extern const double odds_gauss_node_hi[ODDS_GAUSS_PAIRS], odds_gauss_node_lo[ODDS_GAUSS_PAIRS];
extern const double odds_gauss_weight_hi[ODDS_GAUSS_PAIRS], odds_gauss_weight_lo[ODDS_GAUSS_PAIRS];

/* The whole rule on 0..1, for i below ODDS_GAUSS_NODES. */
static inline double odds_gauss_place(int i) {
    double side = i % 2 ? 0.5 : -0.5;
    return (0.5 + side * odds_gauss_node_hi[i / 2]) + side * odds_gauss_node_lo[i / 2];
}

static inline double odds_gauss_weight(int i) {
    return odds_gauss_weight_hi[i / 2] / 2;
}

#endif
