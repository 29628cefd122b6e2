#include "core/family/pack/play.h"

#include <math.h>

static const double WORK_PER_PIECE = 3, WORK_PER_COIN = 7, WORK_PER_SKIP = ODDS_WAIT_WORK + 15;

/* Below this chance it is quicker to skip a run of misses than to roll each one. */
static const double SKIP_BELOW = 0.125;

/* Work is paid for this many pieces at a time. */
enum { BATCH = 32 };

/* The slot last filled. */
typedef struct {
    double packs;
    double slots;  /* passed in this pack */
    double pieces; /* in this pack */
} opener;

static inline double slots_to_next_piece(odds_random *random, double fill, odds_wait wait) {
    if (fill < SKIP_BELOW) {
        return odds_random_wait(random, wait);
    }
    double slots = 1;
    while (fill < 1 && odds_random_unit(random) >= fill) {
        slots++;
    }
    return slots;
}

static inline void pass_slots(opener *at, double slots, double size) {
    at->slots += slots;
    if (at->slots > size) {
        double packs = at->slots <= 2 * size ? 1 : floor((at->slots - 1) / size);
        /* Past 2^53 slots the place within the pack has been rounded away, and does not matter. */
        double place = at->slots - packs * size;
        *at = (opener){at->packs + packs, place >= 1 && place <= size ? place : 1, 0};
    }
}

/* With one slot a pack, every try is alike until a new piece comes. */
static odds_status play_single_slots(const pack_rules *rules, odds_job *job, odds_random *random,
                                     double *packs) {
    if (!odds_spend(job, 2 * ODDS_WAIT_WORK * (rules->goal - rules->have))) {
        return ODDS_TOO_MUCH_WORK;
    }
    *packs = 0;
    for (int64_t owned = (int64_t)rules->have; owned < (int64_t)rules->goal; owned++) {
        double fresh = rules->fill * ((rules->kinds - (double)owned) / rules->kinds);
        *packs += odds_random_wait(random, odds_wait_for(fresh, 1 - fresh));
    }
    return ODDS_OK;
}

odds_status pack_play(const pack_rules *rules, odds_job *job, odds_random *random, double *packs) {
    double fill = rules->fill;
    if (rules->size == 1 && (fill < SKIP_BELOW || rules->have > rules->kinds / 2)) {
        return play_single_slots(rules, job, random, packs);
    }
    double slot_work = fill < SKIP_BELOW ? WORK_PER_SKIP : fill < 1 ? WORK_PER_COIN / fill : 0;
    odds_wait wait = fill < SKIP_BELOW ? odds_wait_for(fill, 1 - fill) : (odds_wait){0};
    opener at = {.packs = 1};
    odds_random dice = *random;
    int64_t missing = (int64_t)(rules->kinds - rules->have),
            spare = (int64_t)(rules->kinds - rules->goal);
    while (missing > spare && odds_spend(job, BATCH * (WORK_PER_PIECE + slot_work))) {
        for (int i = 0; i < BATCH && missing > spare; i++) {
            pass_slots(&at, slots_to_next_piece(&dice, fill, wait), rules->size);
            /* Any piece not yet in this pack, and the missing ones are all among those. */
            missing -= (int64_t)(odds_random_unit(&dice) * (rules->kinds - at.pieces)) < missing;
            at.pieces++;
        }
    }
    *random = dice;
    *packs = at.packs;
    return missing > spare ? ODDS_TOO_MUCH_WORK : ODDS_OK;
}
