#include "core/family/deck/deck_oracle.h"

#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

enum { MAX_GROUPS = 16, BITS = 127 };

static bool meets(const double *held, size_t groups, const deck_bounds *bounds, size_t combos) {
    for (size_t combo = 0; combo < combos; combo++) {
        size_t i = 0;
        while (i < groups && held[i] >= bounds[i * combos + combo].min &&
               held[i] <= bounds[i * combos + combo].max) {
            i++;
        }
        if (i == groups) {
            return true;
        }
    }
    return false;
}

/* A set of cards is a set of bits, with the groups in order from the lowest. */
static unsigned group_cards(const deck_list *deck, size_t group) {
    int before = 0;
    for (size_t i = 0; i < group; i++) {
        before += (int)deck->copies[i];
    }
    return ((1U << (int)deck->copies[group]) - 1) << before;
}

static unsigned whole_deck(const deck_list *deck) {
    return (1U << (int)deck->cards) - 1;
}

static bool cards_meet(const deck_list *deck, unsigned cards, const deck_bounds *bounds,
                       size_t combos) {
    double held[MAX_GROUPS];
    for (size_t i = 0; i < deck->groups; i++) {
        held[i] = __builtin_popcount(cards & group_cards(deck, i));
    }
    return meets(held, deck->groups, bounds, combos);
}

/* Steps `*cards` to the next subset of `pile` with this size. Start from UINT32_MAX. */
static bool next_hand(unsigned pile, int size, unsigned *cards) {
    while (*cards != 0) {
        *cards = *cards == UINT32_MAX ? pile : (*cards - 1) & pile;
        if (__builtin_popcount(*cards) == size) {
            return true;
        }
    }
    return false;
}

static odds_tails draw_onto(const deck_list *deck, unsigned held, int draws,
                            const deck_bounds *bounds, size_t combos) {
    double met = 0, all = 0;
    for (unsigned cards = UINT32_MAX; next_hand(whole_deck(deck) & ~held, draws, &cards); all++) {
        met += cards_meet(deck, held | cards, bounds, combos);
    }
    return (odds_tails){met / all, (all - met) / all};
}

odds_tails dealt_chance(const deck_list *deck, const deck_bounds *bounds, size_t combos, int seen) {
    return draw_onto(deck, 0, seen, bounds, combos);
}

double dealt_mulligans(const deck_list *deck, const deck_bounds *goal, const deck_mulligan *rules) {
    double chance = 0;
    for (size_t i = rules->hand_count; i-- > 0;) {
        double sum = 0, all = 0;
        for (unsigned hand = UINT32_MAX;
             next_hand(whole_deck(deck), (int)rules->hands[i], &hand);) {
            bool is_kept = i + 1 == rules->hand_count || cards_meet(deck, hand, rules->keep, 1);
            sum += is_kept ? draw_onto(deck, hand, (int)rules->draws, goal, 1).done : chance;
            all++;
        }
        chance = sum / all;
    }
    return chance;
}

static unsigned cards_to_keep(const deck_list *deck, const deck_bounds *goal, unsigned hand) {
    unsigned kept = 0;
    for (size_t i = 0; i < deck->groups; i++) {
        unsigned cards = hand & group_cards(deck, i);
        while (__builtin_popcount(cards) > goal[i].min) {
            cards &= cards - 1;
        }
        kept |= cards;
    }
    return kept;
}

double dealt_swap(const deck_list *deck, const deck_bounds *goal, int hand, int draws) {
    double sum = 0, hands = 0;
    for (unsigned first = UINT32_MAX; next_hand(whole_deck(deck), hand, &first); hands++) {
        unsigned kept = cards_to_keep(deck, goal, first), fresh = UINT32_MAX;
        double part = 0, swaps = 0;
        for (; next_hand(whole_deck(deck) & ~first, hand - __builtin_popcount(kept), &fresh);
             swaps++) {
            part += draw_onto(deck, kept | fresh, draws, goal, 1).done;
        }
        sum += part / swaps;
    }
    return sum / hands;
}

static double others_of(const deck_list *deck) {
    double others = deck->cards;
    for (size_t i = 0; i < deck->groups; i++) {
        others -= deck->copies[i];
    }
    return others;
}

/* Multiplies `ways` by the sum of C(copies, k) x^k over the bounds. */
static void take_group(mpz_t *ways, int seen, double copies, deck_bounds bounds) {
    int most = (int)fmin(fmin(bounds.max, copies), seen);
    mpz_t *choose = calloc((size_t)most + 1, sizeof *choose), sum;
    mpz_init(sum);
    mpz_init_set_ui(choose[0], 1);
    for (int k = 1; k <= most; k++) {
        mpz_init(choose[k]);
        mpz_mul_ui(choose[k], choose[k - 1], (unsigned long)(copies - k + 1));
        mpz_divexact_ui(choose[k], choose[k], (unsigned long)k);
    }
    for (int cards = seen; cards >= 0; cards--) {
        mpz_set_ui(sum, 0);
        for (int k = (int)bounds.min; k <= most && k <= cards; k++) {
            mpz_addmul(sum, choose[k], ways[cards - k]);
        }
        mpz_swap(ways[cards], sum);
    }
    for (int k = 0; k <= most; k++) {
        mpz_clear(choose[k]);
    }
    mpz_clear(sum);
    free(choose);
}

/* The hands that meet all of the `chosen` combos. */
static void count_hands(mpz_t hands, const deck_list *deck, const deck_bounds *bounds,
                        size_t combos, unsigned chosen, int seen) {
    mpz_t *ways = calloc((size_t)seen + 1, sizeof *ways);
    for (int cards = 0; cards <= seen; cards++) {
        mpz_init_set_ui(ways[cards], cards == 0);
    }
    take_group(ways, seen, others_of(deck), (deck_bounds){0, INFINITY});
    for (size_t i = 0; i < deck->groups; i++) {
        deck_bounds all = {0, INFINITY};
        for (size_t combo = 0; combo < combos; combo++) {
            deck_bounds one = chosen >> combo & 1 ? bounds[i * combos + combo] : all;
            all = (deck_bounds){fmax(all.min, one.min), fmin(all.max, one.max)};
        }
        take_group(ways, seen, deck->copies[i], all);
    }
    mpz_set(hands, ways[seen]);
    for (int cards = 0; cards <= seen; cards++) {
        mpz_clear(ways[cards]);
    }
    free(ways);
}

static double share(const mpz_t part, const mpz_t all) {
    MPFR_DECL_INIT(x, BITS);
    mpfr_set_z(x, part, MPFR_RNDN);
    mpfr_div_z(x, x, all, MPFR_RNDN);
    return mpfr_get_d(x, MPFR_RNDN);
}

odds_tails counted_chance(const deck_list *deck, const deck_bounds *bounds, size_t combos,
                          int seen) {
    mpz_t met, hands, all;
    mpz_inits(met, hands, all, NULL);
    for (unsigned chosen = 1; chosen < 1U << combos; chosen++) {
        count_hands(hands, deck, bounds, combos, chosen, seen);
        (__builtin_parity(chosen) ? mpz_add : mpz_sub)(met, met, hands);
    }
    mpz_bin_uiui(all, (unsigned long)deck->cards, (unsigned long)seen);
    mpz_sub(hands, all, met);
    odds_tails tails = {share(met, all), share(hands, all)};
    mpz_clears(met, hands, all, NULL);
    return tails;
}

/* Counts by group, and then of the other cards. */
typedef struct {
    double of[MAX_GROUPS + 1];
} pile;

typedef struct game game;
struct game {
    const deck_list *deck;
    const deck_bounds *goal, *keep;
    size_t combos;
    bool wants_miss;
    int draws;
    double after_redraw;
    pile left, held, tossed;
};

/* What a game is worth once `drawn` has been dealt to it. */
typedef long double valuation(game next, const pile *drawn);

static long double choose(double n, double k) {
    long double ways = 1;
    for (int i = 0; i < (int)k; i++) {
        ways = ways * (n - i) / (i + 1);
    }
    return ways;
}

static long double sum_splits(const game *g, valuation *value, pile *drawn, size_t group,
                              int cards) {
    if (group == g->deck->groups) {
        drawn->of[group] = cards;
        return cards > g->left.of[group] ? 0 : choose(g->left.of[group], cards) * value(*g, drawn);
    }
    long double sum = 0;
    for (int k = 0; k <= cards && k <= g->left.of[group]; k++) {
        drawn->of[group] = k;
        sum += choose(g->left.of[group], k) * sum_splits(g, value, drawn, group + 1, cards - k);
    }
    return sum;
}

static long double mean_value(const game *g, valuation *value, int cards) {
    double left = 0;
    for (size_t i = 0; i <= g->deck->groups; i++) {
        left += g->left.of[i];
    }
    return sum_splits(g, value, &(pile){{0}}, 0, cards) / choose(left, cards);
}

static game new_game(const deck_list *deck, const deck_bounds *goal, size_t combos, int draws) {
    game g = {.deck = deck, .goal = goal, .combos = combos, .draws = draws};
    for (size_t i = 0; i <= deck->groups; i++) {
        g.left.of[i] = i < deck->groups ? deck->copies[i] : others_of(deck);
    }
    return g;
}

static void take(game *g, const pile *drawn) {
    for (size_t i = 0; i <= g->deck->groups; i++) {
        g->left.of[i] -= drawn->of[i];
        g->held.of[i] += drawn->of[i];
    }
}

static long double after_draws(game g, const pile *drawn) {
    take(&g, drawn);
    return meets(g.held.of, g.deck->groups, g.goal, g.combos) != g.wants_miss;
}

odds_tails listed_chance(const deck_list *deck, const deck_bounds *bounds, size_t combos,
                         int seen) {
    game hit = new_game(deck, bounds, combos, 0), miss = hit;
    miss.wants_miss = true;
    return (odds_tails){(double)mean_value(&hit, after_draws, seen),
                        (double)mean_value(&miss, after_draws, seen)};
}

static long double after_hand(game g, const pile *drawn) {
    take(&g, drawn);
    bool is_kept = !g.keep || meets(g.held.of, g.deck->groups, g.keep, 1);
    return is_kept ? mean_value(&g, after_draws, g.draws) : g.after_redraw;
}

double listed_mulligans(const deck_list *deck, const deck_bounds *goal,
                        const deck_mulligan *rules) {
    game g = new_game(deck, goal, 1, (int)rules->draws);
    for (size_t i = rules->hand_count; i-- > 0; g.keep = rules->keep) {
        g.after_redraw = (double)mean_value(&g, after_hand, (int)rules->hands[i]);
    }
    return g.after_redraw;
}

static long double after_replacements(game g, const pile *drawn) {
    take(&g, drawn);
    for (size_t i = 0; i <= g.deck->groups; i++) {
        g.left.of[i] += g.tossed.of[i];
    }
    return mean_value(&g, after_draws, g.draws);
}

static long double after_first_hand(game g, const pile *drawn) {
    take(&g, drawn);
    int tossed = 0;
    for (size_t i = 0; i <= g.deck->groups; i++) {
        g.tossed.of[i] = fmax(0, drawn->of[i] - (i < g.deck->groups ? g.goal[i].min : 0));
        g.held.of[i] -= g.tossed.of[i];
        tossed += (int)g.tossed.of[i];
    }
    return mean_value(&g, after_replacements, tossed);
}

double listed_swap(const deck_list *deck, const deck_bounds *goal, int hand, int draws) {
    game g = new_game(deck, goal, 1, draws);
    return (double)mean_value(&g, after_first_hand, hand);
}
