/* The two kinds of mulligan: a whole new hand, and a swap of single cards. */
#include "core/dist/hyper/hyper.h"
#include "core/family/deck/deck.h"
#include "core/family/deck/opening.h"
#include "core/numeric/sum.h"

#include <math.h>

static const double WORK_PER_HAND = 20;

typedef struct {
    double won, lost, redrawn;
} hand_fate;

static double is_redrawn(deck_bounds keep, double count) {
    return !deck_within(keep, count);
}

static odds_status find_fate(odds_job *job, const deck_list *deck, const deck_bounds *goal,
                             const deck_mulligan *rules, double hand, hand_fate *out) {
    deck_opening opening = {hand, rules->draws, rules->draws, goal, rules->keep, is_redrawn, 1};
    odds_pmf rows;
    odds_mark mark = odds_take_mark(job);
    odds_status status = deck_convolve_opening(job, deck, &opening, &rows);
    if (status == ODDS_OK) {
        const double *weight = rows.weight;
        double redrawn = weight[2] + weight[3], all = weight[0] + weight[1] + redrawn;
        *out = (hand_fate){weight[0] / all, weight[1] / all, redrawn / all};
    }
    odds_release(job, mark);
    return status;
}

odds_status deck_chance_with_mulligans(odds_job *job, const deck_list *deck,
                                       const deck_bounds *goal, const deck_mulligan *rules,
                                       double *chance) {
    if (!odds_spend(job, WORK_PER_HAND * (double)rules->hand_count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    size_t last = rules->hand_count - 1;
    odds_sum won = {0}, lost = {0};
    hand_fate fate = {0};
    double reached = 1;
    for (size_t i = 0; i < last && reached > 0; i++) {
        if (i == 0 || rules->hands[i] != rules->hands[i - 1]) {
            odds_status status = find_fate(job, deck, goal, rules, rules->hands[i], &fate);
            if (status != ODDS_OK) {
                return status;
            }
        }
        odds_sum_add(&won, reached * fate.won);
        odds_sum_add(&lost, reached * fate.lost);
        reached *= fate.redrawn;
    }
    odds_tails tails;
    odds_status status = deck_chance(job, deck, goal, 1, rules->hands[last] + rules->draws, &tails);
    if (status == ODDS_OK) {
        odds_sum_add(&won, reached * tails.done);
        odds_sum_add(&lost, reached * tails.pending);
        *chance =
            last == 0 ? tails.done : pmf_shares(odds_sum_value(won), odds_sum_value(lost)).done;
    }
    return status;
}

/* A tossed card is never one that is still needed. So the goal is met just when the first hand and
 * the undealt cards that are seen meet it, and a draw that finds a tossed card is a draw wasted. */
typedef struct {
    double hand, draws, undealt;
    size_t most_kept;
    odds_pmf rows;
} swap;

static double cards_kept(deck_bounds goal, double count) {
    return fmin(count, goal.min);
}

static double weight_at(const swap *s, size_t row, int64_t place) {
    return deck_row_after(s->rows, row).weight[place];
}

/* Adds the hands after which the number of undealt cards seen is the rows' entry `place`. */
static odds_status add_swaps(odds_job *job, const swap *s, int64_t place, odds_tails *sum) {
    double all = 0, later = (double)(s->rows.first + place);
    for (size_t row = 0; row < 2 * (s->most_kept + 1); row++) {
        all += weight_at(s, row, place);
    }
    for (size_t kept = 0; kept <= s->most_kept; kept++) {
        double tossed = s->hand - (double)kept, fresh = later - tossed, chance;
        double met = weight_at(s, 2 * kept, place), missed = weight_at(s, 2 * kept + 1, place);
        if (tossed > s->undealt && met + missed > 0) {
            return ODDS_UNREACHABLE;
        }
        if (fresh < 0 || fresh > s->draws) {
            continue;
        }
        hyper_table draws = {fresh, s->draws - fresh, s->undealt - later, later - s->draws};
        odds_status status = hyper_exactly(job, &draws, &chance);
        if (status != ODDS_OK) {
            return status;
        }
        sum->done += chance * (met / all);
        sum->pending += chance * (missed / all);
    }
    return ODDS_OK;
}

odds_status deck_chance_with_swap(odds_job *job, const deck_list *deck, const deck_bounds *goal,
                                  double hand, double draws, double *chance) {
    double needed = 0;
    for (size_t i = 0; i < deck->groups; i++) {
        needed += goal[i].min;
    }
    swap s = {.hand = hand,
              .draws = draws,
              .undealt = deck->cards - hand,
              .most_kept = (size_t)fmin(needed, hand)};
    deck_opening opening = {hand,       draws,      fmin(draws + hand, s.undealt), goal, goal,
                            cards_kept, s.most_kept};
    odds_mark mark = odds_take_mark(job);
    odds_status status = deck_convolve_opening(job, deck, &opening, &s.rows);
    odds_tails sum = {0, 0};
    for (int64_t place = 0; status == ODDS_OK && place < s.rows.count; place++) {
        status = add_swaps(job, &s, place, &sum);
    }
    odds_release(job, mark);
    if (status == ODDS_OK) {
        *chance = pmf_shares(sum.done, sum.pending).done;
    }
    return status;
}
