#include "core/family/shard/race.h"

#include "core/numeric/sum.h"

#include <math.h>
#include <stdlib.h>

static const double WORK_PER_ROW = 300, WORK_PER_STEP = 3;

double shard_common_unit(double a, double b) {
    uint64_t divisor = (uint64_t)a;
    for (uint64_t rest = (uint64_t)b; rest != 0;) {
        uint64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return (double)divisor;
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int by_gains(const void *left, const void *right) {
    const shard_gain *a = left, *b = right;
    int order = compare(a->repeat, b->repeat);
    order = order ? order : compare(a->first, b->first);
    return order ? order : compare(a->chance, b->chance);
}

static int by_size(const void *left, const void *right) {
    return compare(*(const double *)left, *(const double *)right);
}

static void list_gains(shard_race *race, const shard_rules *rules, double income) {
    for (size_t i = 0; i < rules->rows; i++) {
        const shard_row *row = &rules->row[i];
        double first = row->owned ? row->refund : row->price;
        if (row->chance > 0) {
            race->row[race->rows++] =
                (shard_gain){row->chance, first + income, row->refund + income};
        }
    }
    if (rules->nothing > 0) {
        race->row[race->rows++] = (shard_gain){rules->nothing, income, income};
    }
}

/* A gain that wins the race by itself may be called the goal, whatever its divisors. */
static void divide_by_unit(shard_race *race, double shortfall) {
    double unit = 0;
    for (size_t i = 0; i < race->rows; i++) {
        const shard_gain *row = &race->row[i];
        unit = row->first < shortfall ? shard_common_unit(row->first, unit) : unit;
        unit = row->repeat < shortfall ? shard_common_unit(row->repeat, unit) : unit;
    }
    race->unit = unit > 0 ? unit : shortfall;
    race->goal = ceil(shortfall / race->unit);
    for (size_t i = 0; i < race->rows; i++) {
        shard_gain *row = &race->row[i];
        row->first = row->first < shortfall ? row->first / race->unit : race->goal;
        row->repeat = row->repeat < shortfall ? row->repeat / race->unit : race->goal;
    }
}

odds_status shard_race_build(shard_race *race, odds_job *job, const shard_rules *rules,
                             double shortfall, double income) {
    if (!odds_spend(job, WORK_PER_ROW * (double)rules->rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    *race = (shard_race){.row = odds_alloc(job, rules->rows + 1, sizeof *race->row)};
    if (!race->row) {
        return ODDS_NO_MEMORY;
    }
    list_gains(race, rules, income);
    divide_by_unit(race, shortfall);
    qsort(race->row, race->rows, sizeof *race->row, by_gains);
    return ODDS_OK;
}

/* The gain is linear in the duplicates, so the quickest and the slowest runs each take all their
 * duplicates from one row, `spare`, or take none. Before them come the first copies that gain more
 * than a duplicate, largest first; for the slowest, those that gain less, smallest first. */
static double run_length(const shard_race *race, const double *firsts, const shard_gain *spare,
                         bool slowest) {
    double tries = spare ? 1 : 0, left = race->goal - (spare ? spare->first : 0);
    bool spare_is_listed = spare != NULL;
    for (size_t i = 0; i < race->rows && left > 0; i++) {
        double first = firsts[slowest ? i : race->rows - 1 - i];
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

odds_status shard_race_span(const shard_race *race, odds_job *job, double *least, double *worst) {
    double refunds = 1;
    for (size_t i = 1; i < race->rows; i++) {
        refunds += race->row[i].repeat != race->row[i - 1].repeat;
    }
    if (!odds_spend(job, (WORK_PER_ROW + WORK_PER_STEP * refunds) * (double)race->rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    double *firsts = odds_alloc(job, race->rows, sizeof *firsts);
    if (!firsts) {
        return ODDS_NO_MEMORY;
    }
    for (size_t i = 0; i < race->rows; i++) {
        firsts[i] = race->row[i].first;
    }
    qsort(firsts, race->rows, sizeof *firsts, by_size);

    *least = run_length(race, firsts, NULL, false);
    *worst = run_length(race, firsts, NULL, true);
    for (size_t i = 0; i < race->rows; i++) {
        const shard_gain *row = &race->row[i];
        if (i == 0 || row[-1].repeat != row->repeat) {
            *worst = fmax(*worst, run_length(race, firsts, row, true));
        }
        if (i + 1 == race->rows || row[1].repeat != row->repeat) {
            *least = fmin(*least, run_length(race, firsts, row, false));
        }
    }
    odds_free(job, firsts);
    return ODDS_OK;
}

double shard_race_mean_gain(const shard_race *race, double time) {
    odds_sum gain = {0};
    for (size_t i = 0; i < race->rows; i++) {
        const shard_gain *row = &race->row[i];
        double copies = row->chance * time, found = -expm1(-copies);
        odds_sum_add(&gain, row->first * found + row->repeat * (copies - found));
    }
    return isnan(odds_sum_value(gain)) ? INFINITY : odds_sum_value(gain);
}
