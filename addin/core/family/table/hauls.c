#include "core/family/table/hauls.h"

#include "core/numeric/sum.h"

#include <float.h>
#include <stdlib.h>

static const double WORK_PER_TERM = 7, WORK_PER_SORTED = 100, WORK_PER_CALL = 15;

/* A tally's hash table is then at most half full. Fewer bits of counts index it directly. */
enum { MOST_SLOT_BITS = 19, MOST_OUTCOMES = TABLE_MAX_STATES + 1 };

/* A slot is in use while its stamp is the tally's. */
struct table_slot {
    uint32_t stamp, outcome;
};

void table_algebra_start(table_algebra *algebra, odds_job *job, const table_kinds *kinds) {
    *algebra = (table_algebra){.kinds = kinds, .job = job};
    algebra->slot_bits = kinds->bits < MOST_SLOT_BITS ? kinds->bits : MOST_SLOT_BITS;
}

static bool check(table_algebra *algebra, odds_status status) {
    algebra->status = algebra->status == ODDS_OK ? status : algebra->status;
    return algebra->status == ODDS_OK;
}

static bool spend(table_algebra *algebra, double work) {
    return algebra->status == ODDS_OK &&
           check(algebra, odds_spend(algebra->job, work) ? ODDS_OK : ODDS_TOO_MUCH_WORK);
}

void table_tally_start(table_algebra *algebra, table_tally *tally) {
    if (spend(algebra, WORK_PER_CALL) && !tally->slot) {
        tally->slot =
            odds_alloc(algebra->job, (size_t)1 << algebra->slot_bits, sizeof *tally->slot);
        check(algebra, tally->slot ? ODDS_OK : ODDS_NO_MEMORY);
    }
    tally->sum.count = 0;
    tally->stamp++;
}

static bool grow(table_algebra *algebra, table_haul *haul) {
    size_t room = 2 * haul->room + 4 < MOST_OUTCOMES ? 2 * haul->room + 4 : MOST_OUTCOMES;
    if (room == haul->room) {
        return check(algebra, ODDS_TOO_MUCH_WORK);
    }
    table_outcome *grown = odds_resize(algebra->job, haul->at, room, sizeof *grown);
    if (grown) {
        *haul = (table_haul){grown, haul->count, room};
    }
    return check(algebra, grown ? ODDS_OK : ODDS_NO_MEMORY);
}

/* The caller has paid, and the tally has its slots. */
static inline void add(table_algebra *algebra, table_tally *tally, table_counts counts,
                       double chance) {
    int bits = algebra->slot_bits;
    size_t at = (size_t)(algebra->kinds->bits == bits
                             ? counts
                             : counts * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits));
    table_haul *sum = &tally->sum;
    for (; tally->slot[at].stamp == tally->stamp; at = (at + 1) & (((size_t)1 << bits) - 1)) {
        if (sum->at[tally->slot[at].outcome].counts == counts) {
            sum->at[tally->slot[at].outcome].chance += chance;
            return;
        }
    }
    if (chance > 0 && (sum->count < sum->room || grow(algebra, sum))) {
        tally->slot[at] = (struct table_slot){tally->stamp, (uint32_t)sum->count};
        sum->at[sum->count++] = (table_outcome){counts, chance};
    }
}

void table_tally_add(table_algebra *algebra, table_tally *tally, table_counts counts,
                     double chance) {
    if (spend(algebra, WORK_PER_TERM)) {
        add(algebra, tally, table_settle(algebra->kinds, counts), chance);
    }
}

void table_tally_mix(table_algebra *algebra, table_tally *tally, double weight, table_haul haul) {
    const table_kinds *kinds = algebra->kinds;
    double work = WORK_PER_TERM + (kinds->wants_all ? 0 : (double)kinds->count);
    if (spend(algebra, work * (double)haul.count)) {
        for (size_t i = 0; i < haul.count; i++) {
            table_counts counts = haul.at[i].counts;
            add(algebra, tally, kinds->wants_all ? counts : table_settle(kinds, counts),
                weight * haul.at[i].chance);
        }
    }
}

static void swap(table_haul *a, table_haul *b) {
    table_haul kept = *a;
    *a = *b;
    *b = kept;
}

static int compare(const void *left, const void *right) {
    const table_outcome *a = left, *b = right;
    return (a->counts > b->counts) - (a->counts < b->counts);
}

/* Dividing by the sum keeps its rounding from growing with each squaring. */
void table_tally_finish(table_algebra *algebra, table_tally *tally, table_haul *haul) {
    swap(haul, &tally->sum);
    algebra->stage[0] = (table_haul){0};
    if (!spend(algebra, WORK_PER_SORTED * (double)haul->count) || haul->count == 0) {
        haul->count = 0;
        return;
    }
    qsort(haul->at, haul->count, sizeof *haul->at, compare);
    odds_sum total = {0};
    for (size_t i = 0; i < haul->count; i++) {
        odds_sum_add(&total, haul->at[i].chance);
    }
    for (size_t i = 0; i < haul->count; i++) {
        haul->at[i].chance /= odds_sum_value(total);
    }
}

static table_counts with_count(const table_kind *kind, table_counts counts, int64_t count) {
    return (counts & ~(kind->field << kind->shift)) | (uint64_t)count << kind->shift;
}

static void add_units(table_algebra *algebra, const table_kind *kind, int64_t owned,
                      table_haul from) {
    for (size_t i = 0; i < from.count; i++) {
        int64_t count = owned + table_count_of(kind, from.at[i].counts);
        add(algebra, &algebra->overlap,
            with_count(kind, from.at[i].counts, count < kind->size ? count : kind->size),
            from.at[i].chance);
    }
}

/* How many of `drawn` different items are new is hypergeometric. */
static const odds_pmf *new_among(table_algebra *algebra, size_t k, int64_t owned, int64_t drawn) {
    int64_t size = algebra->kinds->kind[k].size;
    if (!algebra->fresh[k]) {
        algebra->fresh[k] = odds_alloc(algebra->job, (size_t)size + 1, sizeof *algebra->fresh[k]);
    }
    if (!check(algebra, algebra->fresh[k] ? ODDS_OK : ODDS_NO_MEMORY)) {
        return NULL;
    }
    table_fresh *fresh = &algebra->fresh[k][drawn];
    if (fresh->owned != owned) {
        fresh->owned = owned;
        check(algebra, pmf_hypergeometric(&fresh->row, algebra->job, (double)size,
                                          (double)(size - owned), (double)drawn, PMF_DEEPEST));
    }
    return spend(algebra, WORK_PER_TERM * (double)(fresh->row.count - 1)) ? &fresh->row : NULL;
}

static void add_alike(table_algebra *algebra, size_t k, int64_t owned, table_haul from) {
    const table_kind *kind = &algebra->kinds->kind[k];
    for (size_t i = 0; i < from.count; i++) {
        table_outcome drawn = from.at[i];
        const odds_pmf *fresh = new_among(algebra, k, owned, table_count_of(kind, drawn.counts));
        for (int64_t n = 0; fresh && n < fresh->count; n++) {
            add(algebra, &algebra->overlap,
                with_count(kind, drawn.counts, owned + fresh->first + n),
                drawn.chance * fresh->weight[n] * (1 / PMF_ONE));
        }
    }
}

static table_haul next_stage(table_algebra *algebra, size_t k, int64_t owned) {
    const table_kind *kind = &algebra->kinds->kind[k];
    table_haul from = algebra->stage[k];
    if (owned == 0) {
        return from;
    }
    table_tally_start(algebra, &algebra->overlap);
    if (!spend(algebra, WORK_PER_TERM * (double)from.count)) {
        return (table_haul){0};
    }
    swap(&algebra->overlap.sum, &algebra->stage_memory[k]);
    algebra->overlap.sum.count = 0;
    if (kind->is_alike) {
        add_alike(algebra, k, owned, from);
    } else {
        add_units(algebra, kind, owned, from);
    }
    swap(&algebra->overlap.sum, &algebra->stage_memory[k]);
    return algebra->stage_memory[k];
}

/* Asked in rising order, all sets of n unlike items cost 3^n, where each by itself would be 4^n. */
table_haul table_after(table_algebra *algebra, table_counts owned, table_haul gain) {
    const table_kinds *kinds = algebra->kinds;
    size_t k = 0;
    while (gain.at == algebra->stage[0].at && k < kinds->count &&
           table_count_of(&kinds->kind[k], owned ^ algebra->owned) == 0) {
        k++;
    }
    algebra->stage[0] = gain;
    algebra->owned = owned;
    for (; k < kinds->count; k++) {
        algebra->stage[k + 1] = next_stage(algebra, k, table_count_of(&kinds->kind[k], owned));
    }
    return spend(algebra, WORK_PER_CALL) ? algebra->stage[kinds->count] : (table_haul){0};
}

odds_status table_haul_as_pmf(odds_job *job, table_haul haul, odds_pmf *out) {
    int64_t first = (int64_t)haul.at[0].counts, last = (int64_t)haul.at[haul.count - 1].counts;
    odds_status status = pmf_zeros(out, job, first, last - first + 1);
    for (size_t i = 0; status == ODDS_OK && i < haul.count; i++) {
        out->weight[(int64_t)haul.at[i].counts - first] = haul.at[i].chance * PMF_ONE;
    }
    return status;
}

/* The units of one item, with few gaps between their values: a plain convolution is far quicker. */
static bool is_dense(const table_kinds *kinds, table_haul a, table_haul b) {
    enum { PRODUCTS_PER_TERM = 100, FEW = 16 };
    if (kinds->count > 1 || kinds->kind[0].is_alike || a.count < FEW || b.count < FEW) {
        return false;
    }
    double products = (double)(a.at[a.count - 1].counts - a.at[0].counts) *
                      (double)(b.at[b.count - 1].counts - b.at[0].counts);
    return products < PRODUCTS_PER_TERM * (double)a.count * (double)b.count;
}

static void convolve(table_algebra *algebra, table_haul a, table_haul b) {
    odds_job *job = algebra->job;
    odds_pmf left = {0}, right = {0}, sum = {0};
    if (check(algebra, table_haul_as_pmf(job, a, &left)) &&
        check(algebra, table_haul_as_pmf(job, b, &right)) &&
        check(algebra,
              pmf_zeros(&sum, job, left.first + right.first, left.count + right.count - 1)) &&
        check(algebra, pmf_convolve(job, sum, left, right) ? ODDS_OK : ODDS_TOO_MUCH_WORK)) {
        int64_t size = algebra->kinds->kind[0].size;
        odds_pmf below = pmf_part(sum, 0, size - 1);
        for (int64_t i = 0; i < below.count; i++) {
            table_tally_add(algebra, &algebra->product, (table_counts)(below.first + i),
                            below.weight[i] / PMF_ONE / PMF_ONE);
        }
        table_tally_add(algebra, &algebra->product, (table_counts)size,
                        pmf_tails(sum, size - 1).pending / PMF_ONE / PMF_ONE);
    }
    odds_free(job, left.weight);
    odds_free(job, right.weight);
    odds_free(job, sum.weight);
}

/* However unlikely the least that can happen, it must not underflow: the worst case depends on it.
 */
static void keep_least(table_algebra *algebra, table_counts a, table_counts b) {
    table_outcome surely = {b, 1};
    table_haul least = table_after(algebra, a, (table_haul){&surely, 1, 0});
    if (least.count > 0) {
        table_tally_add(algebra, &algebra->product, least.at[0].counts, DBL_MIN);
    }
    algebra->stage[0] = (table_haul){0};
}

void table_join(table_algebra *algebra, table_haul *haul, table_haul other) {
    table_haul shorter = haul->count < other.count ? *haul : other;
    table_haul longer = haul->count < other.count ? other : *haul;
    table_tally_start(algebra, &algebra->product);
    if (shorter.count > 0 && shorter.at[0].chance * longer.at[0].chance < DBL_MIN) {
        keep_least(algebra, shorter.at[0].counts, longer.at[0].counts);
    }
    if (is_dense(algebra->kinds, shorter, longer)) {
        convolve(algebra, shorter, longer);
    } else {
        for (size_t i = 0; i < shorter.count && algebra->status == ODDS_OK; i++) {
            table_tally_mix(algebra, &algebra->product, shorter.at[i].chance,
                            table_after(algebra, shorter.at[i].counts, longer));
        }
    }
    table_tally_finish(algebra, &algebra->product, haul);
}
