/* A group at a time, as in weights.h, but over two counts.
 *
 * A row of weights runs over the later cards that the groups so far gave. There is one for each
 * number of cards that they gave to the hand, each score, and whether they all met the goal. */
#include "core/family/deck/opening.h"

#include <math.h>

static const double WORK_PER_GROUP = 60, WORK_PER_ROW_VISITED = 10, WORK_PER_ENTRY_VISITED = 2;

static const double OUTCOMES_FORESEEN = 3;

typedef struct {
    odds_pmf in_hand;
    odds_pmf rows;
} table;

typedef struct {
    odds_job *job;
    const deck_opening *opening;
    deck_draw hand, later;
    size_t outcomes; /* two for each score */
    double cards_so_far;
    table now;
    odds_pmf hand_weights, later_weights; /* of the group being added */
} pass;

typedef struct {
    double copies;
    deck_bounds goal, scoring;
} group;

/* One count of a group in the hand, and the weights of its later cards. */
typedef struct {
    int64_t in_hand;
    size_t score;
    odds_pmf too_few, within, too_many;
} deal;

static odds_pmf row_of(const pass *p, const table *t, int64_t in_hand, size_t outcome) {
    return deck_row_after(t->rows, (size_t)(in_hand - t->in_hand.first) * p->outcomes + outcome);
}

/* The hand takes from none to all of its cards out of those so far, before the later ones come. */
static odds_pmf later_span(const pass *p) {
    double fewest = fmax(p->cards_so_far - p->opening->hand, 0);
    double most = fmin(p->cards_so_far, p->later.cards);
    odds_pmf low = deck_fitting_span(&p->later, fewest), high = deck_fitting_span(&p->later, most);
    return (odds_pmf){.first = low.first, .count = high.first + high.count - low.first};
}

static odds_status make_table(const pass *p, odds_pmf in_hand, odds_pmf later, table *out) {
    out->in_hand = in_hand;
    return deck_make_rows(p->job, (double)in_hand.count * (double)p->outcomes, later, &out->rows);
}

static bool carry_row(const pass *p, const deal *d, int64_t in_hand, size_t outcome,
                      const table *next) {
    odds_pmf from = pmf_trim(row_of(p, &p->now, in_hand, outcome), p->later.precision.cut);
    if (from.count == 0) {
        return true;
    }
    size_t score = outcome / 2 + d->score, top = p->opening->top_score;
    odds_pmf met = row_of(p, next, in_hand + d->in_hand, 2 * (score < top ? score : top));
    odds_pmf missed = deck_row_after(met, 1);
    return pmf_convolve(p->job, outcome % 2 ? missed : met, from, d->within) &&
           (d->too_few.count == 0 || pmf_convolve(p->job, missed, from, d->too_few)) &&
           (d->too_many.count == 0 || pmf_convolve(p->job, missed, from, d->too_many));
}

static bool carry_rows(const pass *p, const deal *d, const table *next) {
    double visit = WORK_PER_ROW_VISITED + WORK_PER_ENTRY_VISITED * (double)p->now.rows.count;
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

static odds_status add_deal(pass *p, const group *g, int64_t in_hand, double weight,
                            const table *next) {
    /* Rows for different counts in the hand are added, so each is weighed over its whole span. */
    double left = g->copies - (double)in_hand;
    odds_status status =
        deck_weigh(p->job, &p->later, left, deck_likely_span(&p->later, left), &p->later_weights);
    if (status != ODDS_OK) {
        return status;
    }
    odds_pmf later = p->later_weights;
    for (int64_t i = 0; i < later.count; i++) {
        later.weight[i] *= weight;
    }
    deck_lower(&p->later, later, 1);
    later = pmf_trim(later, p->later.precision.cut);
    int64_t min = (int64_t)g->goal.min - in_hand;
    int64_t max = (int64_t)fmin(g->goal.max, ODDS_MAX_COUNT) - in_hand;
    deal d = {.in_hand = in_hand,
              .score = (size_t)p->opening->score(g->scoring, (double)in_hand),
              .too_few = pmf_part(later, 0, min - 1),
              .within = pmf_part(later, min, max),
              .too_many = pmf_part(later, max + 1, INT64_MAX)};
    return carry_rows(p, &d, next) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

static odds_status add_group(pass *p, const group *g) {
    const odds_pmf *in_hand = &p->hand_weights;
    table next;
    p->cards_so_far += g->copies;
    odds_status status = deck_weigh(p->job, &p->hand, g->copies,
                                    deck_fitting_span(&p->hand, g->copies), &p->hand_weights);
    if (status == ODDS_OK) {
        status = make_table(p, deck_fitting_span(&p->hand, p->cards_so_far), later_span(p), &next);
    }
    for (int64_t i = 0; status == ODDS_OK && i < in_hand->count; i++) {
        status = add_deal(p, g, in_hand->first + i, in_hand->weight[i], &next);
    }
    if (status == ODDS_OK) {
        deck_lower(&p->later, next.rows, (size_t)next.in_hand.count * p->outcomes);
        odds_free(p->job, p->now.rows.weight);
        p->now = next;
    }
    return status;
}

static bool is_bound(const pass *p, const group *g) {
    return deck_is_bound(g->goal, g->copies, p->hand.most + p->later.most) ||
           deck_is_bound(g->scoring, g->copies, p->hand.most);
}

/* Each way to split the hand between a group and those before takes a convolution for each
 * outcome that it can have. */
static double foreseen_work(const pass *p, const deck_list *deck) {
    double work = 0, cards = 0;
    for (size_t i = 0; i < deck->groups; i++) {
        group g = {deck->copies[i], p->opening->goal[i], p->opening->scoring[i]};
        if (is_bound(p, &g) && cards + g.copies <= p->later.cards) {
            double splits = pmf_pairs(deck_fitting_span(&p->hand, cards + g.copies),
                                      deck_fitting_span(&p->hand, cards),
                                      deck_fitting_span(&p->hand, g.copies));
            work += splits * deck_step_work(&p->later, cards, g.copies);
            cards += g.copies;
        }
    }
    return work * OUTCOMES_FORESEEN;
}

odds_status deck_convolve_opening(odds_job *job, const deck_list *deck, const deck_opening *opening,
                                  odds_pmf *first) {
    double hand = opening->hand;
    pass p = {.job = job,
              .opening = opening,
              .hand = deck_draw_of(deck->cards, hand, hand, DECK_FINE),
              .later = deck_draw_of(deck->cards - hand, opening->least_later, opening->most_later,
                                    DECK_FINE),
              .outcomes = 2 * (opening->top_score + 1)};
    odds_status status =
        odds_spend(job, WORK_PER_GROUP * (double)deck->groups) &&
                foreseen_work(&p, deck) <= job->work_left
            ? make_table(&p, (odds_pmf){.count = 1}, (odds_pmf){.count = 1}, &p.now)
            : ODDS_TOO_MUCH_WORK;
    if (status != ODDS_OK) {
        return status;
    }
    p.now.rows.weight[0] = PMF_ONE;
    for (size_t i = 0; status == ODDS_OK && i < deck->groups; i++) {
        group g = {deck->copies[i], opening->goal[i], opening->scoring[i]};
        status = is_bound(&p, &g) ? add_group(&p, &g) : ODDS_OK;
    }
    if (status == ODDS_OK) {
        const deck_bounds any = {0, INFINITY};
        status = add_group(&p, &(group){deck->cards - p.cards_so_far, any, any});
    }
    *first = p.now.rows;
    return status;
}
