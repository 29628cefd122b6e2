#include "core/family/box/states.h"

#include "core/family/deck/deck.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const double WORK_PER_BIN = 3;

/* A state is these, and then the stock that is left in each bin. */
enum { DRAWS, FINISHED, FIRST_BIN };

/* Stock that need not be told apart. A spare bin holds all that no longer matters of one weight and
 * `earliest`. Any other is a wanted row, or like rows that need one copy each. */
typedef struct {
    box_row row;  /* whose `need` is 0 in a spare bin */
    size_t spare; /* the bin that takes the rest of a finished row */
} bin;

typedef struct {
    const box_rules *rules;
    bin *bin;
    size_t bins;
    double most_draws;
    int64_t *next;
} layout;

static size_t find_bin(layout *box, box_row row) {
    size_t i = row.need > 1 ? box->bins : 0;
    for (; i < box->bins; i++) {
        box_row other = box->bin[i].row;
        if (other.weight == row.weight && other.earliest == row.earliest &&
            other.need == row.need && other.stock == row.stock) {
            return i;
        }
    }
    box->bin[box->bins].row = row;
    return box->bins++;
}

static void fill_bins(layout *box, int64_t *left) {
    for (const box_row *row = box->rules->row; row < box->rules->row + box->rules->rows; row++) {
        if (!box_can_draw(*row)) {
            continue;
        }
        box_row spare = {.weight = row->weight, .earliest = fmax(row->earliest, 1)};
        box_row wanted = {spare.weight, row->stock, row->need, spare.earliest};
        size_t i = find_bin(box, box_can_finish(*row) ? wanted : spare);
        box->bin[i].spare = row->stock > row->need ? find_bin(box, spare) : i;
        left[i] += (int64_t)row->stock;
    }
}

/* Takes one piece from bin i of `state`. True if that finishes a row. */
static bool take(const layout *box, size_t i, int64_t *state) {
    const bin *from = &box->bin[i];
    int64_t *left = state + FIRST_BIN, surplus = (int64_t)(from->row.stock - from->row.need);
    state[DRAWS]++;
    left[i]--;
    if (from->row.need == 0 || (from->row.need > 1 && left[i] > surplus)) {
        return false;
    }
    left[i] -= surplus;
    left[from->spare] += surplus;
    state[FINISHED]++;
    return true;
}

static odds_status draw_from_bins(void *source, const int64_t *state, odds_job *job,
                                  chain_finder *out) {
    const layout *box = source;
    double draws = (double)state[DRAWS], all = 0, finishing = 0;
    for (size_t i = 0; i < box->bins; i++) {
        if (state[FIRST_BIN + i] == 0 || box->bin[i].row.earliest > draws + 1) {
            continue;
        }
        double weight = box->bin[i].row.weight * (double)state[FIRST_BIN + i];
        memcpy(box->next, state, (FIRST_BIN + box->bins) * sizeof *state);
        all += weight;
        finishing += take(box, i, box->next) ? weight : 0;
        bool is_done = box->next[FINISHED] == (int64_t)box->rules->rows_to_finish ||
                       draws + 1 >= box->most_draws;
        if (!chain_go(out, weight, box_cost_after(box->rules, draws),
                      is_done ? CHAIN_DONE : box->next)) {
            break;
        }
    }
    chain_gain(out, all > 0 ? finishing / all : 0);
    return odds_spend(job, WORK_PER_BIN * (double)box->bins) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

odds_status box_find_states(const box_rules *rules, odds_job *job, double most_draws,
                            chain_states *out) {
    size_t counters = FIRST_BIN + 2 * rules->rows;
    layout box = {rules, odds_alloc(job, 2 * rules->rows, sizeof *box.bin), 0, most_draws,
                  odds_alloc(job, counters, sizeof *box.next)};
    int64_t *start = odds_alloc(job, counters, sizeof *start);
    if (!box.bin || !box.next || !start) {
        return ODDS_NO_MEMORY;
    }
    if (!odds_spend(job, WORK_PER_BIN * (double)rules->rows * (double)rules->rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    fill_bins(&box, start + FIRST_BIN);
    return chain_find_states(
        &(chain_process){FIRST_BIN + box.bins, start, draw_from_bins, .rules = &box}, job, out);
}

typedef struct {
    const box_rules *rules;
    odds_tails *after; /* 0, 1, 2... draws */
    int64_t worst;
} draw_curve;

/* The chance of the last draw is a difference of the smaller tails. Going on keeps some weight even
 * where that has underflowed, so that the worst case stays the true one. */
static odds_status draw_along_curve(void *source, const int64_t *draws, odds_job *job,
                                    chain_finder *out) {
    (void)job;
    const draw_curve *curve = source;
    odds_tails now = curve->after[*draws], next = curve->after[*draws + 1];
    double last = now.done < now.pending ? next.done - now.done : now.pending - next.pending;
    double cost = box_cost_after(curve->rules, (double)*draws);
    bool must_end = *draws + 1 == curve->worst;
    chain_go(out, must_end ? 1 : fmax(last, 0), cost, CHAIN_DONE);
    chain_go(out, must_end ? 0 : fmax(next.pending, DBL_MIN), cost, (int64_t[]){*draws + 1});
    return ODDS_OK;
}

odds_status box_find_draws(const box_rules *rules, odds_job *job, chain_states *out) {
    double *copies = odds_alloc(job, rules->rows, sizeof *copies), least_surplus = INFINITY;
    deck_bounds *bounds = odds_alloc(job, rules->rows, sizeof *bounds);
    if (!copies || !bounds) {
        return ODDS_NO_MEMORY;
    }
    deck_list deck = {0, copies, 0};
    for (const box_row *row = rules->row; row < rules->row + rules->rows; row++) {
        deck.cards += box_can_draw(*row) ? row->stock : 0;
        if (box_can_finish(*row)) {
            least_surplus = fmin(least_surplus, row->stock - row->need);
            bounds[deck.groups] = (deck_bounds){row->need, INFINITY};
            copies[deck.groups++] = row->stock;
        }
    }
    draw_curve curve = {rules, .worst = (int64_t)(deck.cards - least_surplus)};
    if (curve.worst > CHAIN_MAX_STATES) {
        return ODDS_TOO_MUCH_WORK;
    }
    curve.after = odds_alloc(job, (size_t)curve.worst + 1, sizeof *curve.after);
    odds_status status = curve.after
                             ? deck_chances(job, &deck, bounds, (double)curve.worst, curve.after)
                             : ODDS_NO_MEMORY;
    chain_process process = {1, (int64_t[]){0}, draw_along_curve, .rules = &curve};
    return status == ODDS_OK ? chain_find_states(&process, job, out) : status;
}
