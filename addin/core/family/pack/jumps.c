#include "core/family/pack/jumps.h"

#include <math.h>
#include <string.h>

static const double WORK_PER_TERM = 2;

double pack_jumps_from(const pack_jumps *jumps, int64_t pieces) {
    odds_sum sum = {0};
    for (int64_t j = pieces > jumps->low ? pieces : jumps->low; j <= jumps->high; j++) {
        odds_sum_add(&sum, pack_jump(jumps, j));
    }
    return odds_sum_value(sum);
}

static void trim(pack_jumps *jumps) {
    while (jumps->low < jumps->high && pack_jump(jumps, jumps->low) < jumps->cut) {
        jumps->low++;
    }
    while (jumps->low < jumps->high && pack_jump(jumps, jumps->high) < jumps->cut) {
        jumps->high--;
    }
}

/* A binomial number of slots is filled, and those hold a hypergeometric number of new pieces. */
static odds_status mix_over_slots(pack_jumps *jumps, odds_job *job, const pack_rules *rules,
                                  const odds_pmf *slots, double cut) {
    odds_pmf fresh = {0};
    odds_status status = ODDS_OK;
    for (int64_t i = 0; i < slots->count && status == ODDS_OK; i++) {
        double weight = slots->weight[i];
        status = pmf_hypergeometric(&fresh, job, rules->kinds, jumps->missing,
                                    (double)(slots->first + i), cut * (PMF_ONE / weight));
        if (status == ODDS_OK && !odds_spend(job, WORK_PER_TERM * (double)fresh.count)) {
            status = ODDS_TOO_MUCH_WORK;
        }
        for (int64_t k = 0; k < fresh.count && status == ODDS_OK; k++) {
            odds_sum *entry = &jumps->entry[fresh.first - jumps->base + k];
            odds_sum_add(entry, weight * fresh.weight[k] / PMF_ONE);
        }
    }
    odds_free(job, fresh.weight);
    return status;
}

/* Takes out the packs with nothing new, and scales the rest back up to a total of 1. */
static void keep_useful(pack_jumps *jumps, const pack_rules *rules, pack_usefulness *useful) {
    for (int64_t j = 0; j <= jumps->high - jumps->base; j++) {
        jumps->entry[j] = (odds_sum){odds_sum_value(jumps->entry[j]), 0};
    }
    double some = pack_jumps_from(jumps, 1), none = pack_jumps_stay(jumps);
    double log_empty = rules->size * log1p(-rules->fill);
    useful->filled = rules->size == 1 ? rules->fill : -expm1(log_empty);
    useful->share = some / (some + none);
    useful->idle = pow(1 - rules->fill, rules->size);
    if (rules->fill < 0.5) {
        useful->idle = exp(log_empty);
    }
    useful->idle += useful->filled * (none / (some + none));

    jumps->low = jumps->low > 1 ? jumps->low : 1;
    for (int64_t j = jumps->low; j <= jumps->high; j++) {
        jumps->entry[j - jumps->base].rounded /= some / PMF_ONE;
    }
    trim(jumps);
}

odds_status pack_jumps_start(pack_jumps *jumps, odds_job *job, const pack_rules *rules,
                             double missing, double cut, pack_usefulness *useful) {
    /* At least missing / kinds of the filled packs are useful, and they are scaled up after. */
    double finer_cut = cut * (missing / rules->kinds);
    pmf_rolls filling = {rules->size, rules->fill, 1 - rules->fill, .least = 1, .most = INFINITY};
    odds_pmf slots = {0};
    *jumps = (pack_jumps){.missing = missing, .cut = cut};
    odds_status status = pmf_binomial(&slots, job, filling, finer_cut);
    if (status == ODDS_OK) {
        /* Each piece found on the way to the goal can lower the least jump by one. */
        double low = fmax(0, (double)slots.first - (rules->kinds - missing));
        double high = fmin(missing, (double)pmf_last(slots));
        double base = fmax(0, low - (rules->goal - rules->have));
        jumps->base = (int64_t)base;
        jumps->low = (int64_t)low;
        jumps->high = (int64_t)high;
        if (high - base < (double)ODDS_MEMORY_LIMIT) {
            jumps->entry = odds_alloc(job, (size_t)(high - base) + 1, sizeof *jumps->entry);
        }
        status =
            jumps->entry ? mix_over_slots(jumps, job, rules, &slots, finer_cut) : ODDS_NO_MEMORY;
    }
    if (status == ODDS_OK) {
        keep_useful(jumps, rules, useful);
    }
    odds_free(job, slots.weight);
    return status;
}

/* The piece found is any of the m missing, so it is among a pack's j with chance j / m:
 *     w'(j) = w(j) (m - j) / m + w(j + 1) (j + 1) / m.
 * Thousands of these follow each other. Written as a small change to w(j), with the rounding
 * carried forward, they drift no more than one does. Past j = m / 2 that form would cancel. */
void pack_jumps_advance(pack_jumps *jumps) {
    double missing = jumps->missing--, per_piece = 1 / missing;
    if (jumps->low > jumps->base) {
        jumps->entry[--jumps->low - jumps->base] = (odds_sum){0};
    }
    odds_sum *entry = &jumps->entry[jumps->low - jumps->base];
    double outflow = 0;
    for (int64_t j = jumps->low; j <= jumps->high; j++, entry++) {
        double pieces = (double)j, weight = entry->rounded;
        double inflow = j < jumps->high ? entry[1].rounded * ((pieces + 1) * per_piece) : 0;
        if (2 * pieces <= missing) {
            double change = (inflow - outflow) + entry->lost;
            entry->rounded = weight + change;
            entry->lost = change - (entry->rounded - weight);
        } else {
            *entry = (odds_sum){weight * (missing - pieces) / missing + inflow, 0};
        }
        outflow = inflow;
    }
    trim(jumps);
}

void pack_jumps_copy(pack_jumps *to, const pack_jumps *from) {
    odds_sum *entry = to->entry;
    *to = *from;
    to->entry = entry;
    int64_t start = from->low - from->base;
    memcpy(entry + start, from->entry + start,
           (size_t)(from->high - from->low + 1) * sizeof *entry);
}

size_t pack_ring_size(const pack_jumps *jumps, double states) {
    double reach = fmin(fmin((double)jumps->high + 1, states), (double)ODDS_MEMORY_LIMIT);
    size_t size = 1;
    while ((double)size < reach) {
        size *= 2;
    }
    return size;
}
