/* An opening hand and the cards after it, a group at a time.
 *
 * A row of weights runs over the later cards that the groups so far gave. There is one for each
 * number of cards that they gave to the hand, each score, and whether they all met the goal. */
#include "core/family/deck/methods.h"

#include <math.h>

static const double WORK_PER_ROW_VISITED = 10, WORK_PER_ENTRY_VISITED = 2;

typedef struct {
    deck_span in_hand;
    deck_row rows;
} table;

typedef struct {
    odds_job *job;
    const deck_opening *opening;
    deck_draw hand, later;
    size_t outcomes; /* two for each score */
    double cards_so_far;
    table now;
} pass;

typedef struct {
    double copies;
    deck_bounds goal, scoring;
} group;

/* One count of a group in the hand, and the weights of its later cards. */
typedef struct {
    int64_t in_hand;
    size_t score;
    deck_row too_few, within, too_many;
} deal;

static deck_row row_of(const pass *p, const table *t, int64_t in_hand, size_t outcome) {
    return deck_row_after(t->rows, (size_t)(in_hand - t->in_hand.first) * p->outcomes + outcome);
}

/* The hand takes from none to all of its cards out of those so far, before the later ones come. */
static deck_span later_span(const pass *p) {
    double fewest = fmax(p->cards_so_far - p->opening->hand, 0);
    double most = fmin(p->cards_so_far, p->later.cards);
    deck_span low = deck_fitting_span(&p->later, fewest), high = deck_fitting_span(&p->later, most);
    return (deck_span){low.first, high.first + high.count - low.first};
}

static odds_status make_table(const pass *p, deck_span in_hand, deck_span later, table *out) {
    out->in_hand = in_hand;
    return deck_make_rows(p->job, (double)in_hand.count * (double)p->outcomes, later, &out->rows);
}

static bool carry_row(const pass *p, const deal *d, int64_t in_hand, size_t outcome,
                      const table *next) {
    deck_row from = deck_trim(row_of(p, &p->now, in_hand, outcome));
    if (from.span.count == 0) {
        return true;
    }
    size_t score = outcome / 2 + d->score, top = p->opening->top_score;
    deck_row met = row_of(p, next, in_hand + d->in_hand, 2 * (score < top ? score : top));
    deck_row missed = deck_row_after(met, 1);
    return deck_add_product(p->job, outcome % 2 ? missed : met, from, d->within) &&
           (d->too_few.span.count == 0 || deck_add_product(p->job, missed, from, d->too_few)) &&
           (d->too_many.span.count == 0 || deck_add_product(p->job, missed, from, d->too_many));
}

static bool carry_rows(const pass *p, const deal *d, const table *next) {
    double visit = WORK_PER_ROW_VISITED + WORK_PER_ENTRY_VISITED * (double)p->now.rows.span.count;
    for (int64_t i = 0; i < p->now.in_hand.count; i++) {
        int64_t in_hand = p->now.in_hand.first + i;
        int64_t place = in_hand + d->in_hand - next->in_hand.first;
        bool fits = place >= 0 && place < next->in_hand.count;
        if (!odds_spend(p->job, fits ? visit * (double)p->outcomes : 1)) {
            return false;
        }
        for (size_t outcome = 0; fits && outcome < p->outcomes; outcome++) {
            if (!carry_row(p, d, in_hand, outcome, next)) {
                return false;
            }
        }
    }
    return true;
}

static odds_status add_deal(const pass *p, const group *g, double in_hand, double weight,
                            const table *next) {
    /* Rows for different counts in the hand are added, so each is weighed over its whole span. */
    double left = g->copies - in_hand;
    deck_row later;
    odds_status status =
        deck_weigh(p->job, &p->later, left, deck_likely_span(&p->later, left), &later);
    if (status != ODDS_OK) {
        return status;
    }
    for (int64_t i = 0; i < later.span.count; i++) {
        later.weight[i] *= weight;
    }
    deck_lower(later, 1);
    deck_row used = deck_trim(later);
    double min = g->goal.min - in_hand, max = g->goal.max - in_hand;
    deal d = {.in_hand = (int64_t)in_hand,
              .score = (size_t)p->opening->score(g->scoring, in_hand),
              .too_few = deck_part(used, 0, min - 1),
              .within = deck_part(used, min, max),
              .too_many = deck_part(used, max < left ? max + 1 : INFINITY, INFINITY)};
    status = carry_rows(p, &d, next) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
    odds_free(p->job, later.weight);
    return status;
}

static odds_status add_group(pass *p, const group *g) {
    deck_row in_hand;
    table next;
    p->cards_so_far += g->copies;
    odds_status status =
        deck_weigh(p->job, &p->hand, g->copies, deck_fitting_span(&p->hand, g->copies), &in_hand);
    if (status == ODDS_OK) {
        status = make_table(p, deck_fitting_span(&p->hand, p->cards_so_far), later_span(p), &next);
    }
    for (int64_t i = 0; status == ODDS_OK && i < in_hand.span.count; i++) {
        if (in_hand.weight[i] > 0) {
            status = add_deal(p, g, (double)(in_hand.span.first + i), in_hand.weight[i], &next);
        }
    }
    if (status == ODDS_OK) {
        deck_lower(next.rows, (size_t)next.in_hand.count * p->outcomes);
        odds_free(p->job, in_hand.weight);
        odds_free(p->job, p->now.rows.weight);
        p->now = next;
    }
    return status;
}

odds_status deck_convolve_opening(odds_job *job, const deck_list *deck, const deck_opening *opening,
                                  deck_row *first) {
    double hand = opening->hand;
    pass p = {.job = job,
              .opening = opening,
              .hand = deck_draw_of(deck->cards, hand, hand),
              .later = deck_draw_of(deck->cards - hand, opening->least_later, opening->most_later),
              .outcomes = 2 * (opening->top_score + 1)};
    odds_status status = odds_spend(job, WORK_PER_ROW_VISITED * (double)deck->groups)
                             ? make_table(&p, (deck_span){0, 1}, (deck_span){0, 1}, &p.now)
                             : ODDS_TOO_MUCH_WORK;
    if (status != ODDS_OK) {
        return status;
    }
    p.now.rows.weight[0] = DECK_LIFT;
    for (size_t i = 0; status == ODDS_OK && i < deck->groups; i++) {
        group g = {deck->copies[i], opening->goal[i], opening->scoring[i]};
        if (deck_is_bound(g.goal, g.copies, hand + opening->most_later) ||
            deck_is_bound(g.scoring, g.copies, hand)) {
            status = add_group(&p, &g);
        }
    }
    if (status == ODDS_OK) {
        const deck_bounds any = {0, INFINITY};
        status = add_group(&p, &(group){deck->cards - p.cards_so_far, any, any});
    }
    *first = p.now.rows;
    return status;
}
