/* Each group needs the count of dropped rows among all rows but one of its own. Taking a row back
 * out of the full count would subtract, so the groups are halved instead: each half gets the count
 * with the other half added. That is rows^2 log(rows) steps at each time. */
#include "core/family/coupon/order.h"
#include "core/family/coupon/vector_chances.h"

/* Chances are held times this, and dropped where they could not reach the least double. */
static const double SCALE = 0x1p600, LEAST = 0x1p-480;

static const double WORK_PER_STEP = 0.6, WORK_PER_ROW = 15;

/* The chance of each count from `low` to `high`, a vector to each. */
typedef struct {
    double *chance;
    size_t low, high;
} counts;

typedef struct {
    const coupon_rows *rows;
    size_t places;
    double *dropped, *waiting, *density; /* a vector to each group */
    double *sums;
    double work;
} sweep;

static odds_vector load_at(const double *vectors, size_t index) {
    return odds_load(vectors + index * ODDS_LANES);
}

static void store_at(double *vectors, size_t index, odds_vector value) {
    odds_store(vectors + index * ODDS_LANES, value);
}

static void add_rows(sweep *s, counts *c, size_t group, double rows) {
    odds_vector dropped = load_at(s->dropped, group), waiting = load_at(s->waiting, group);
    double *chance = c->chance;
    size_t low = c->low, high = c->high;
    for (int row = 0; row < (int)rows; row++) {
        odds_vector fewer = odds_splat(0);
        for (size_t count = low; count <= high; count++) {
            odds_vector same = load_at(chance, count);
            store_at(chance, count, odds_muladd(same, waiting, fewer * dropped));
            fewer = same;
        }
        store_at(chance, ++high, fewer * dropped);
        s->work += WORK_PER_ROW + WORK_PER_STEP * (double)(high - low);
        while (odds_add_lanes(load_at(chance, low)) < LEAST) {
            low++;
        }
        while (odds_add_lanes(load_at(chance, high)) < LEAST) {
            high--;
        }
    }
    c->low = low;
    c->high = high;
}

static bool any_may_drop_now(const sweep *s, size_t from, size_t to) {
    for (size_t group = from; group < to; group++) {
        if (odds_add_lanes(load_at(s->density, group)) > 0) {
            return true;
        }
    }
    return false;
}

/* `others` counts the rows outside these groups, and is used up. Deeper calls work in the memory
 * that follows it. */
static void visit(sweep *s, size_t from, size_t to, counts others) {
    if (!any_may_drop_now(s, from, to)) {
        return;
    }
    const coupon_group *group = s->rows->group;
    if (to - from == 1) {
        add_rows(s, &others, from, group[from].count - 1);
        odds_vector density = load_at(s->density, from);
        for (size_t place = others.low; place <= others.high; place++) {
            s->sums[from * s->places + place] +=
                odds_add_lanes(density * load_at(others.chance, place));
        }
        s->work += 3 * WORK_PER_STEP * (double)(others.high - others.low);
        return;
    }
    size_t middle = from + (to - from) / 2;
    counts copy = {others.chance + s->places * ODDS_LANES, others.low, others.high};
    memcpy(copy.chance + copy.low * ODDS_LANES, others.chance + copy.low * ODDS_LANES,
           (copy.high - copy.low + 1) * sizeof(odds_vector));
    for (size_t i = from; i < to; i++) {
        add_rows(s, i < middle ? &others : &copy, i, group[i].count);
    }
    visit(s, from, middle, copy);
    visit(s, middle, to, others);
}

static void set_times(sweep *s, double spacing, int first) {
    static const double MOST_MEAN = 708;
    odds_vector time = vector_exp(counting_from(first) * spacing, -MOST_MEAN);
    for (size_t i = 0; i < s->rows->groups; i++) {
        odds_vector mean = -vector_at_least(-s->rows->group[i].chance * time, -MOST_MEAN);
        odds_vector waiting =
            vector_choose(mean < MOST_MEAN, vector_exp(-mean, -MOST_MEAN), odds_splat(0));
        store_at(s->dropped, i, -vector_expm1(-mean));
        store_at(s->waiting, i, waiting);
        store_at(s->density, i, spacing * mean * waiting);
    }
}

odds_status ODDS_KERNEL(coupon_integrate_order)(odds_job *job, const coupon_rows *rows,
                                                coupon_order_grid grid, double *sums) {
    size_t groups = rows->groups, places = (size_t)rows->count, levels = 2;
    for (size_t left = groups; left > 1; left /= 2) {
        levels++;
    }
    double *memory = odds_alloc(job, 3 * groups + levels * places, sizeof(odds_vector));
    if (!memory) {
        return ODDS_NO_MEMORY;
    }
    sweep s = {.rows = rows,
               .places = places,
               .dropped = memory,
               .waiting = memory + groups * ODDS_LANES,
               .density = memory + 2 * groups * ODDS_LANES,
               .sums = sums};
    for (int first = grid.first; first <= grid.last; first += ODDS_LANES) {
        counts none = {memory + 3 * groups * ODDS_LANES, 0, 0};
        odds_store(none.chance, odds_splat(SCALE));
        s.work = WORK_PER_ROW * (double)groups;
        set_times(&s, grid.spacing, first);
        visit(&s, 0, groups, none);
        if (!odds_spend(job, s.work * ODDS_LANES / ODDS_MAX_LANES)) {
            return ODDS_TOO_MUCH_WORK;
        }
    }
    for (size_t i = 0; i < groups * places; i++) {
        sums[i] /= SCALE;
    }
    odds_free(job, memory);
    return ODDS_OK;
}
