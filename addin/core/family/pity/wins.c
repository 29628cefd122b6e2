#include "core/family/pity/wins.h"

#include <math.h>

static const double WORK_PER_AGE = 6, WORK_PER_ENTRY = 2;

/* Named laws within `spare`, which then holds three rows. */
enum { REACH, LAP, SWAP, SPARE_LAWS };
enum { LATER_GAP, FIRST_GAP };

static pity_law *spare_row(const pity_wins *wins, size_t index) {
    return wins->spare + SPARE_LAWS + index * wins->width;
}

static void clear_row(pity_wins *wins, pity_law *row) {
    for (size_t i = 0; i < wins->width; i++) {
        pity_law_clear(&wins->algebra, &row[i]);
    }
}

/* The hits on pulls first + 1, first + 1 + period... up to `count`. Two passes, so that the
 * variance does not cancel. */
static pity_part listed_hits(const pity_algebra *algebra, const double *survive, const double *rate,
                             size_t first, size_t count) {
    odds_sum chance = {0}, pulls = {0}, squares = {0};
    for (size_t k = first; k < count; k += algebra->period) {
        odds_sum_add(&chance, survive[k] * rate[k]);
        odds_sum_add(&pulls, survive[k] * rate[k] * ((double)k + 1));
    }
    double total = odds_sum_value(chance);
    if (total == 0) {
        return (pity_part){0, 0, 0};
    }
    double mean = odds_sum_value(pulls) / total;
    for (size_t k = first; k < count; k += algebra->period) {
        double apart = (double)k + 1 - mean;
        odds_sum_add(&squares, survive[k] * rate[k] * apart * apart);
    }
    return (pity_part){total, mean * algebra->unit,
                       odds_sum_value(squares) / total * algebra->unit * algebra->unit};
}

/* The pulls from `age` to the next hit: on a listed pull, or in the geometric tail. */
static void build_gap(pity_wins *wins, pity_law *gap, const pity_gap *given) {
    pity_algebra *algebra = &wins->algebra;
    const double *rate = given->rate, *survive = given->survive;
    size_t listed = given->listed;
    if (!pity_algebra_spend(algebra, WORK_PER_AGE * (double)listed)) {
        return;
    }
    for (size_t k = 0; k < listed && k < algebra->period; k++) {
        gap->part[(k + 1) % algebra->period] = listed_hits(algebra, survive, rate, k, listed);
    }
    for (size_t k = 0; k < listed; k++) {
        if (rate[k] > 0) {
            gap->most = (double)k + 1;
            gap->least = gap->least < gap->most ? gap->least : gap->most;
        }
    }
    if (rate[listed] > 0) {
        pity_law *misses = &wins->spare[LAP], *rest = &wins->spare[REACH];
        double miss = given->miss[listed];
        pity_law_set_certain(algebra, misses, miss > 0 ? 1 : 0);
        if (miss > 0) {
            pity_law_repeat(algebra, misses, miss, rate[listed]);
        }
        pity_law_set_certain(algebra, rest, listed + 1);
        pity_law_add_both(algebra, gap, rest, misses, survive[listed]);
    }
}

/* The chance and mean pulls of the losses so far. Along a million like states, plain products and
 * sums would round the same way at each. */
typedef struct {
    odds_sum chance, pulls;
} losses;

/* Carries `reach` through the next hit in state `s`: wins go to `row`, and losses stay in it. */
static void take_hit(pity_wins *wins, pity_law *row, pity_law *reach, losses *so_far, size_t s,
                     int which_gap) {
    pity_algebra *algebra = &wins->algebra;
    const pity_banner *banner = wins->banner;
    const pity_node *state = &banner->state[s];
    pity_law *hit = &wins->spare[SWAP];
    if (pity_last_rate(banner) == 0) {
        const pity_gap *gap = which_gap == FIRST_GAP ? &banner->first : &banner->later;
        pity_law_add(algebra, &row[wins->width - 1], reach, gap->survive[gap->listed]);
    }
    pity_law_clear(algebra, hit);
    pity_law_add_both(algebra, hit, reach, &wins->gap[which_gap], 1);
    if (state->chance > 0) {
        pity_law_add(algebra, &row[wins->stop_of[state->after_win] - 1], hit, state->chance);
    }
    pity_law_clear(algebra, reach);
    if (state->chance < 1) {
        pity_law_add(algebra, reach, hit, 1 - state->chance);
    }
    if (algebra->period == 1 && pity_last_rate(banner) > 0 && isnormal(reach->part->chance) &&
        isfinite(reach->part->mean)) {
        pity_take_hits(&so_far->chance, state->chance, 1 - state->chance);
        odds_sum_add(&so_far->pulls, wins->gap[which_gap].part->mean);
        reach->part->chance = odds_sum_value(so_far->chance);
        reach->part->mean = odds_sum_value(so_far->pulls);
    }
}

/* Adds the ways out of the loop of losses through `entry`: whole laps, then part of one. The chance
 * of leaving is the sum of those ways, since 1 less the chance of a lap would cancel. */
static void leave_loop(pity_wins *wins, pity_law *row, pity_law *reach, size_t entry) {
    pity_algebra *algebra = &wins->algebra;
    pity_law *lap = &wins->spare[LAP], *way_out = spare_row(wins, 2);
    clear_row(wins, way_out);
    pity_law_set_certain(algebra, lap, 0);
    losses so_far = {.chance = {1, 0}};
    size_t s = entry;
    do {
        take_hit(wins, way_out, lap, &so_far, s, LATER_GAP);
        s = wins->banner->state[s].after_loss;
    } while (s != entry && algebra->status == ODDS_OK);
    double leave = pity_laws_normalise(algebra, way_out, wins->width);
    if (pity_law_is_possible(lap)) {
        double stay = pity_laws_normalise(algebra, lap, 1);
        pity_law_repeat(algebra, lap, stay, leave);
        pity_law_extend(algebra, reach, lap, 1, &wins->spare[SWAP]);
    }
    for (size_t i = 0; i < wins->width; i++) {
        pity_law_add_both(algebra, &row[i], reach, &way_out[i], 1);
    }
}

/* Follows the losses from state `s` until a sure win, a barren state or a loop. */
static void build_row(pity_wins *wins, pity_law *row, size_t s, int first_gap) {
    pity_algebra *algebra = &wins->algebra;
    const pity_node *state = wins->banner->state;
    pity_law *reach = &wins->spare[REACH];
    pity_law_set_certain(algebra, reach, 0);
    losses so_far = {.chance = {1, 0}};
    for (int gap = first_gap; pity_law_is_possible(reach) && algebra->status == ODDS_OK;
         gap = LATER_GAP, s = state[s].after_loss) {
        if (state[s].barren) {
            pity_law_add(algebra, &row[wins->width - 1], reach, 1);
            break;
        }
        if (state[s].in_loop && gap == LATER_GAP) {
            leave_loop(wins, row, reach, s);
            break;
        }
        take_hit(wins, row, reach, &so_far, s, gap);
    }
    pity_laws_normalise(algebra, row, wins->width);
}

static void find_stops(pity_wins *wins) {
    size_t stops = 0;
    for (size_t s = 0; s < wins->banner->states; s++) {
        const pity_node *state = &wins->banner->state[s];
        if (state->chance > 0 && wins->stop_of[state->after_win] == 0) {
            wins->stop_of[state->after_win] = ++stops;
        }
    }
    wins->width = stops + 1;
}

odds_status pity_wins_start(pity_wins *wins, const pity_banner *banner, odds_job *job,
                            size_t period, double unit) {
    *wins = (pity_wins){.algebra = {job, period, unit, ODDS_OK}, .banner = banner};
    wins->stop_of = odds_alloc(job, banner->states, sizeof *wins->stop_of);
    if (!wins->stop_of) {
        return ODDS_NO_MEMORY;
    }
    find_stops(wins);
    wins->gap = pity_laws_new(&wins->algebra, 2 + SPARE_LAWS + 4 * wins->width);
    if (!wins->gap) {
        return wins->algebra.status;
    }
    wins->spare = wins->gap + 2;
    wins->first = spare_row(wins, 3);
    build_gap(wins, &wins->gap[LATER_GAP], &banner->later);
    if (banner->pity > 0) {
        build_gap(wins, &wins->gap[FIRST_GAP], &banner->first);
    }
    build_row(wins, wins->first, 0, banner->pity > 0 ? FIRST_GAP : LATER_GAP);
    return wins->algebra.status;
}

static pity_law *new_matrix(pity_wins *wins) {
    double entries = (double)wins->width * (double)wins->width;
    return pity_laws_new(&wins->algebra, (size_t)fmin(entries, (double)ODDS_MEMORY_LIMIT));
}

/* NULL with the algebra's status set. */
static const pity_law *one_win(pity_wins *wins) {
    pity_law *matrix = wins->power[0] ? NULL : new_matrix(wins);
    if (matrix) {
        for (size_t s = 0; s < wins->banner->states; s++) {
            if (wins->stop_of[s] > 0) {
                build_row(wins, matrix + (wins->stop_of[s] - 1) * wins->width, s, LATER_GAP);
            }
        }
        pity_law_set_certain(&wins->algebra, &matrix[wins->width * wins->width - 1], 0);
        wins->power[0] = wins->algebra.status == ODDS_OK ? matrix : NULL;
    }
    return wins->power[0];
}

/* Rescaling each row to sum to 1 keeps rounding from doubling with every squaring. */
static void multiply(pity_wins *wins, pity_law *out, const pity_law *row, const pity_law *matrix) {
    pity_algebra *algebra = &wins->algebra;
    clear_row(wins, out);
    for (size_t via = 0; via < wins->width; via++) {
        if (pity_law_is_possible(&row[via]) &&
            pity_algebra_spend(algebra, WORK_PER_ENTRY * (double)wins->width)) {
            for (size_t to = 0; to < wins->width; to++) {
                pity_law_add_both(algebra, &out[to], &row[via], &matrix[via * wins->width + to], 1);
            }
        }
    }
    pity_laws_normalise(algebra, out, wins->width);
}

static const pity_law *power_of(pity_wins *wins, size_t level) {
    if (level == 0) {
        return one_win(wins);
    }
    const pity_law *half = wins->power[level] ? NULL : power_of(wins, level - 1);
    pity_law *square = half ? new_matrix(wins) : NULL;
    if (square) {
        for (size_t from = 0; from < wins->width && wins->algebra.status == ODDS_OK; from++) {
            multiply(wins, square + from * wins->width, half + from * wins->width, half);
        }
        wins->power[level] = wins->algebra.status == ODDS_OK ? square : NULL;
    }
    return wins->power[level];
}

/* A squaring costs a product for each row, so it pays only while twice as many products remain. */
static const pity_law *row_after(pity_wins *wins, uint64_t count) {
    const pity_law *row = wins->first;
    size_t level = 0, turn = 0;
    for (uint64_t left = count - 1; left > 0 && wins->algebra.status == ODDS_OK;) {
        if (left % 2 == 0 && left > 2 * (uint64_t)wins->width) {
            left /= 2;
            level++;
            continue;
        }
        const pity_law *matrix = power_of(wins, level);
        if (matrix) {
            pity_law *next = spare_row(wins, turn++ % 2);
            multiply(wins, next, row, matrix);
            row = next;
            left--;
        }
    }
    return row;
}

static odds_moments rounded_up(const pity_algebra *algebra, const pity_law *law) {
    pity_part all = {0, 0, 0};
    for (size_t r = 0; r < algebra->period; r++) {
        pity_part part = law->part[r];
        part.mean += r == 0 ? 0 : (double)(algebra->period - r) * algebra->unit;
        pity_part_add(&all, part);
    }
    return (odds_moments){all.mean / algebra->unit, sqrt(all.variance) / algebra->unit};
}

odds_status pity_wins_outlook(pity_wins *wins, double count, pity_outlook *out) {
    pity_algebra *algebra = &wins->algebra;
    algebra->status = ODDS_OK;
    const pity_law *row = row_after(wins, (uint64_t)count), *never = &row[wins->width - 1];
    pity_law *done = &wins->spare[REACH];
    pity_law_clear(algebra, done);
    for (size_t stop = 0; stop + 1 < wins->width; stop++) {
        pity_law_add(algebra, done, &row[stop], 1);
    }
    double ever = pity_law_chance(algebra, done), lost = pity_law_chance(algebra, never);
    *out = (pity_outlook){.least = done->least,
                          .most = pity_law_is_possible(never) ? INFINITY : done->most,
                          .may_never_finish = pity_law_is_possible(never),
                          .in_the_end = {lost < 0.5 ? 1 - lost : ever, lost},
                          .moments = rounded_up(algebra, done)};
    return algebra->status;
}
