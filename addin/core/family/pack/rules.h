/* PACK's rules: equally likely pieces, none twice in a pack. */
#ifndef LOOTODDS_CORE_FAMILY_PACK_RULES_H
#define LOOTODDS_CORE_FAMILY_PACK_RULES_H

/* All but `fill` are whole. `size` and `goal` are 1 to `kinds`, and `have` is at most `kinds`. */
typedef struct {
    double kinds;
    double size; /* slots in a pack */
    double have; /* different pieces owned at the start */
    double goal; /* different pieces to own */
    double fill; /* the chance that a slot holds a piece */
} pack_rules;

/* That one pack holds a given piece. */
static inline double pack_chance_of_piece(const pack_rules *rules) {
    return rules->fill * (rules->size / rules->kinds);
}

#endif
