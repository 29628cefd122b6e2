#include "core/family/shard/gains.h"

#include "core/numeric/compare.h"
#include "core/numeric/whole.h"

#include <math.h>
#include <stdlib.h>

static const double WORK_PER_ROW = 300, WORK_PER_STEP = 3;

static int by_gains(const void *left, const void *right) {
    const shard_gain *a = left, *b = right;
    int order = odds_compare(a->repeat, b->repeat);
    order = order ? order : odds_compare(a->first, b->first);
    return order ? order : odds_compare(a->chance, b->chance);
}

static void list_gains(shard_gains *gains, const shard_rules *rules, double income) {
    for (size_t i = 0; i < rules->rows; i++) {
        const shard_row *row = &rules->row[i];
        double first = row->owned ? row->refund : row->price;
        if (row->chance > 0) {
            gains->row[gains->rows++] =
                (shard_gain){row->chance, first + income, row->refund + income};
        }
    }
    if (rules->nothing > 0) {
        gains->row[gains->rows++] = (shard_gain){rules->nothing, income, income};
    }
}

/* A gain that reaches the goal by itself may be called the goal, whatever its divisors. */
static void divide_by_unit(shard_gains *gains, double shortfall) {
    double unit = 0;
    for (size_t i = 0; i < gains->rows; i++) {
        const shard_gain *row = &gains->row[i];
        unit = row->first < shortfall ? odds_gcd(row->first, unit) : unit;
        unit = row->repeat < shortfall ? odds_gcd(row->repeat, unit) : unit;
    }
    gains->unit = unit > 0 ? unit : shortfall;
    gains->goal = ceil(shortfall / gains->unit);
    for (size_t i = 0; i < gains->rows; i++) {
        shard_gain *row = &gains->row[i];
        row->first = row->first < shortfall ? row->first / gains->unit : gains->goal;
        row->repeat = row->repeat < shortfall ? row->repeat / gains->unit : gains->goal;
    }
}

odds_status shard_gains_build(shard_gains *gains, odds_job *job, const shard_rules *rules,
                              double shortfall, double income) {
    if (!odds_spend(job, WORK_PER_ROW * (double)rules->rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    *gains = (shard_gains){.row = odds_alloc(job, rules->rows + 1, sizeof *gains->row)};
    if (!gains->row) {
        return ODDS_NO_MEMORY;
    }
    list_gains(gains, rules, income);
    divide_by_unit(gains, shortfall);
    qsort(gains->row, gains->rows, sizeof *gains->row, by_gains);
    return ODDS_OK;
}

/* The gain is linear in the duplicates, so the quickest and the slowest runs each take all their
 * duplicates from one row, `spare`, or take none. Before them come the first copies that gain more
 * than a duplicate, largest first; for the slowest, those that gain less, smallest first. */
static double run_length(const shard_gains *gains, const double *firsts, const shard_gain *spare,
                         bool slowest) {
    double tries = spare ? 1 : 0, left = gains->goal - (spare ? spare->first : 0);
    bool spare_is_listed = spare != NULL;
    for (size_t i = 0; i < gains->rows && left > 0; i++) {
        double first = firsts[slowest ? i : gains->rows - 1 - i];
        if (spare && (slowest ? first >= spare->repeat : first <= spare->repeat)) {
            break;
        }
        if (spare_is_listed && first == spare->first) {
            spare_is_listed = false;
        } else {
            tries++;
            left -= first;
        }
    }
    if (left <= 0) {
        return tries;
    }
    if (!spare) {
        return slowest ? 0 : INFINITY;
    }
    return spare->repeat > 0 ? tries + ceil(left / spare->repeat) : INFINITY;
}

odds_status shard_gains_span(const shard_gains *gains, odds_job *job, double *least,
                             double *worst) {
    double refunds = 1;
    for (size_t i = 1; i < gains->rows; i++) {
        refunds += gains->row[i].repeat != gains->row[i - 1].repeat;
    }
    if (!odds_spend(job, (WORK_PER_ROW + WORK_PER_STEP * refunds) * (double)gains->rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    double *firsts = odds_alloc(job, gains->rows, sizeof *firsts);
    if (!firsts) {
        return ODDS_NO_MEMORY;
    }
    for (size_t i = 0; i < gains->rows; i++) {
        firsts[i] = gains->row[i].first;
    }
    qsort(firsts, gains->rows, sizeof *firsts, odds_by_size);

    *least = run_length(gains, firsts, NULL, false);
    *worst = run_length(gains, firsts, NULL, true);
    for (size_t i = 0; i < gains->rows; i++) {
        const shard_gain *row = &gains->row[i];
        if (i == 0 || row[-1].repeat != row->repeat) {
            *worst = fmax(*worst, run_length(gains, firsts, row, true));
        }
        if (i + 1 == gains->rows || row[1].repeat != row->repeat) {
            *least = fmin(*least, run_length(gains, firsts, row, false));
        }
    }
    odds_free(job, firsts);
    return ODDS_OK;
}

double shard_mean_gain(const shard_gains *gains, double time) {
    double gain = 0;
    for (const shard_gain *row = gains->row; row < gains->row + gains->rows; row++) {
        double copies = row->chance * time, found = -expm1(-copies);
        gain += row->first * found + row->repeat * (copies - found);
    }
    return gain;
}

size_t shard_rows_to_finish(const shard_gains *gains) {
    double wanted = 0, total = 0, cheapest = INFINITY, dearest = 0;
    for (const shard_gain *row = gains->row; row < gains->row + gains->rows; row++) {
        if (row->repeat > 0) {
            return 0;
        }
        if (row->first > 0) {
            wanted++;
            total += row->first;
            cheapest = fmin(cheapest, row->first);
            dearest = fmax(dearest, row->first);
        }
    }
    if (cheapest == dearest) {
        return (size_t)ceil(gains->goal / cheapest);
    }
    return total - cheapest < gains->goal ? (size_t)wanted : 0;
}
