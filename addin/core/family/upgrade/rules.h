/* The rules of an upgrade. */
#ifndef LOOTODDS_CORE_FAMILY_UPGRADE_RULES_H
#define LOOTODDS_CORE_FAMILY_UPGRADE_RULES_H

#include <stdbool.h>
#include <stddef.h>

/* An attempt at one level. The four outcomes are weights of any scale. */
typedef struct {
    double success, down, destroy, stay;
    double cost;
    size_t down_to;

    /* On the same scale: each stay in a row adds `step` to `success`, while that is below `cap`. */
    double step, cap;
    double sure; /* stays in a row that make the next attempt sure; 0 for none */

    bool sells_protection; /* which makes a failure a stay, for `protect` more */
    double protect;
} upgrade_level;

/* `level` has an entry for each level below `to`. Any level from `to` up is done. */
typedef struct {
    const upgrade_level *level;
    size_t from, to, restart;
    double replace;
    double mercy; /* drops in a row that make the next attempt sure; 0 for none */
    double unit;  /* as in chain_rules */
} upgrade_rules;

#endif
