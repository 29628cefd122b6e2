/* On the Poisson clock (Holst, 1986), row i is the j-th (from 0) to drop with chance
 *
 *     integral of  chance_i A(j) dt,    A(j) = P(by time t, j others have dropped and i has not),
 *
 * taken by the trapezoid rule in ln t, a time to each lane. With P(j) the chance that j of all the
 * rows have dropped, and `odds` those of row i, P(j) = A(j) + odds A(j - 1). That is solved upward
 * while P(j + 1) >= odds P(j), and downward from the top for the rest. P is log-concave, so either
 * way no error grows, and the smallest entries keep their digits. */
#include "core/family/coupon/vector_chances.h"

/* Chances are held times this, and dropped where they could not reach the least double. */
static const double SCALE = 0x1p600, LEAST = 0x1p-480;

/* Before this many drops are expected, a second place gains less than 1e-16 of its chance. The
 * first place, which gains more, has a closed form. */
static const double EARLIEST_DROPS = 1e-8;

/* Only the ratios of the chances matter. With this unit neither they nor the times overflow. */
static const double CHANCE_UNIT = 0x1p500, MOST_MEAN = 708;

static const double WORK_PER_STEP = 0.5, WORK_PER_PLACE = 3, WORK_PER_ROW = 15;

/* P(j) from `low` to `high`, a vector to each, and 0 above. */
typedef struct {
    double *chance;
    size_t low, high;
} counts;

typedef struct {
    odds_vector mean, dropped, waiting;
} row_chances;

static odds_vector chance_of(const counts *c, size_t count) {
    return odds_load(c->chance + count * ODDS_LANES);
}

static row_chances chances_at(const odds_kind *group, odds_vector time) {
    odds_vector mean = -vector_at_least(-group->chance * CHANCE_UNIT * time, -MOST_MEAN);
    return (row_chances){
        mean, -vector_expm1(-mean),
        vector_choose(mean < MOST_MEAN, vector_exp(-mean, -MOST_MEAN), odds_splat(0))};
}

static void add_row(counts *c, row_chances row) {
    double *entry = c->chance + c->low * ODDS_LANES;
    odds_vector fewer = odds_splat(0);
#pragma GCC unroll 4
    for (size_t left = c->high++ - c->low + 1; left > 0; left--, entry += ODDS_LANES) {
        odds_vector same = odds_load(entry);
        odds_store(entry, odds_muladd(same, row.waiting, fewer * row.dropped));
        fewer = same;
    }
    odds_store(entry, fewer * row.dropped);
    while (odds_add_lanes(chance_of(c, c->low)) < LEAST) {
        c->low++;
    }
    while (odds_add_lanes(chance_of(c, c->high)) < LEAST) {
        c->high--;
    }
    odds_store(c->chance + (c->high + 1) * ODDS_LANES, odds_splat(0));
}

/* Adds mean A(j) to each place j. The places that each lane has taken upward are counted in
 * `split`. */
static void add_places(const counts *c, row_chances row, double *sum) {
    const odds_vector zero = odds_splat(0);
    odds_vector odds = row.dropped / vector_at_least(row.waiting, 1e-308), without = zero;
    odds_vector mean = vector_choose(row.waiting > 0, row.mean, zero),
                split = odds_splat((double)c->low);
    odds_bits is_upward = mean > 0;
    for (size_t j = c->low; j <= c->high && vector_any(is_upward); j++) {
        odds_vector here = vector_choose(chance_of(c, j) < LEAST, zero, chance_of(c, j));
        is_upward &= chance_of(c, j + 1) >= odds * here;
        without = odds_muladd(without, -odds, here);
        sum[j] += odds_add_lanes(vector_choose(is_upward, mean * without, zero));
        split += vector_choose(is_upward, odds_splat(1), zero);
    }
    odds_vector inverse = row.waiting / vector_at_least(row.dropped, 1e-308);
    odds_vector place = odds_splat((double)c->high - 1);
    without = zero;
    for (size_t j = c->high; vector_any(place >= split); j--, place -= 1) {
        without = odds_muladd(without, -inverse, inverse * chance_of(c, j));
        sum[j - 1] += odds_add_lanes(vector_choose(place >= split, mean * without, zero));
    }
}

static double add_time(const coupon_rows *rows, odds_vector time, counts c, double *sums) {
    double work = 0;
    odds_store(c.chance, odds_splat(SCALE));
    for (size_t i = 0; i < rows->groups; i++) {
        row_chances row = chances_at(&rows->group[i], time);
        for (int copy = 0; copy < (int)rows->group[i].count; copy++) {
            add_row(&c, row);
            work += WORK_PER_ROW + WORK_PER_STEP * (double)(c.high - c.low);
        }
    }
    for (size_t i = 0; i < rows->groups; i++) {
        row_chances row = chances_at(&rows->group[i], time);
        if (vector_any(row.waiting > 0)) {
            add_places(&c, row, sums + i * ((size_t)rows->count + 1));
            work += WORK_PER_ROW + WORK_PER_PLACE * (double)(c.high - c.low);
        }
    }
    return work;
}

odds_status ODDS_KERNEL(coupon_integrate_order)(odds_job *job, const coupon_rows *rows,
                                                double *sums) {
    counts none = {.chance = odds_alloc(job, (size_t)rows->count + 2, sizeof(odds_vector))};
    if (!none.chance) {
        return ODDS_NO_MEMORY;
    }
    /* The narrowest integrand is t^rows e^-t, for a common row that comes last. */
    double spacing = (double)(float)(0.6 / sqrt(rows->count + 12));
    double earliest = log(EARLIEST_DROPS / (rows->total.hi * CHANCE_UNIT));
    double latest = log(45 + 2 * log(rows->count)) - log(rows->rarest * CHANCE_UNIT);
    for (int node = (int)floor(earliest / spacing); node * spacing < latest; node += ODDS_LANES) {
        odds_vector time = vector_exp(vector_counting_from(node) * spacing, -MOST_MEAN);
        if (!odds_spend(job, add_time(rows, time, none, sums) * ODDS_LANES / ODDS_MAX_LANES)) {
            return ODDS_TOO_MUCH_WORK;
        }
    }
    for (size_t i = 0; i < rows->groups * ((size_t)rows->count + 1); i++) {
        sums[i] *= spacing / SCALE;
    }
    return ODDS_OK;
}
