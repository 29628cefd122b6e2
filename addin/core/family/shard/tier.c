#include "core/family/shard/tier.h"

#include "core/numeric/axpy.h"
#include "core/numeric/search.h"
#include "core/numeric/sum.h"
#include "core/numeric/whole.h"

#include <math.h>
#include <string.h>

static const double WORK_PER_LAYER = 100, WORK_PER_BAND = 40, WORK_PER_COLUMN = 2;
static const double WORK_PER_SCALE = 0.5, WORK_PER_SCALED_BLOCK = 2;

/* Pascal's rule gives each binomial row from the last. A fresh one every so often bounds the drift.
 */
enum { ROLLS_PER_ROW = 64 };

/* Memory for bands is taken in pieces that double between these numbers of weights. */
enum { LEAST_PIECE = 1 << 10, LARGEST_PIECE = 1 << 17 };

struct shard_piece {
    shard_piece *older;
    double weight[];
};

/* A row and all those rarer. Layer 0 is the rarest row, with any that are just like it. */
struct shard_layer {
    double chance;     /* of that row */
    double with_rarer; /* of the whole layer */
    double commoner;   /* of the rest of the tier */
    size_t shift;      /* the row's bonus, in columns */
    size_t columns;    /* that the layer can fill */
    size_t rows;       /* that are not in the layer before */
    size_t most_hits;  /* any more on the layer are too unlikely to matter */
    shard_band *band;  /* the columns missing after 0, 1, 2... hits on the layer */
    size_t bands, room;
    odds_pmf passed; /* of the hits in the last band, those that went to the layer before */
};

static odds_status list_layers(shard_tier *tier, const shard_gain *row, size_t rows) {
    odds_sum chance = {0};
    double columns = 1;
    for (size_t i = 0; i < rows; i++) {
        double shift = (row[i].first - row[i].repeat) / tier->column_gain;
        columns += shift;
        if (columns * sizeof(double) > (double)ODDS_MEMORY_LIMIT) {
            return ODDS_NO_MEMORY;
        }
        bool joins_rarest =
            tier->layers == 1 && row[i].chance == row[0].chance && row[i].first == row[0].first;
        tier->layers += !joins_rarest;
        shard_layer *layer = &tier->layer[tier->layers - 1];
        odds_sum_add(&chance, row[i].chance);
        *layer = (shard_layer){.chance = row[i].chance,
                               .with_rarer = odds_sum_value(chance),
                               .shift = (size_t)shift,
                               .columns = (size_t)columns,
                               .rows = layer->rows + 1};
    }
    tier->columns = (size_t)columns;
    tier->chance = odds_sum_value(chance) + tier->owned;
    return ODDS_OK;
}

/* A layer is asked about only while its own row may be missing, which bounds the mean of its hits.
 * Bernstein's inequality then bounds the hits. */
static void bound_layers(shard_tier *tier) {
    odds_sum commoner = {tier->owned, 0};
    for (size_t i = tier->layers; i-- > 0;) {
        shard_layer *layer = &tier->layer[i];
        double depth = tier->depth, mean = depth * (layer->with_rarer / layer->chance);
        mean = fmin(mean, tier->enough * (layer->with_rarer / tier->chance));
        layer->most_hits = (size_t)(mean + pmf_reach(mean, depth)) + 1;
        layer->commoner = odds_sum_value(commoner);
        odds_sum_add(&commoner, layer->chance);
    }
}

odds_status shard_tier_start(shard_tier *tier, odds_job *job, const shard_gain *row, size_t rows,
                             shard_gain owned, double goal, double cut) {
    if (!odds_spend(job, WORK_PER_LAYER * (double)(rows + 1))) {
        return ODDS_TOO_MUCH_WORK;
    }
    *tier = (shard_tier){.owned = owned.chance,
                         .repeat = owned.repeat,
                         .enough = (double)rows + ceil(goal / owned.repeat),
                         .cut = cut,
                         .slack = {INFINITY, 0},
                         .depth = log(PMF_ONE) - log(cut),
                         .layer = odds_alloc(job, rows, sizeof *tier->layer)};
    double step = 0;
    for (size_t i = 0; i < rows; i++) {
        step = odds_gcd(fabs(row[i].first - row[i].repeat), step);
        tier->bonus += row[i].first - row[i].repeat;
    }
    tier->column_gain = rows > 0 ? copysign(step, tier->bonus) : 1;
    odds_status status = tier->layer ? list_layers(tier, row, rows) : ODDS_NO_MEMORY;
    if (status != ODDS_OK) {
        return status;
    }
    bound_layers(tier);
    tier->scratch = odds_alloc(job, tier->columns + 2 * SHARD_BLOCK, sizeof *tier->scratch);
    return tier->scratch ? ODDS_OK : ODDS_NO_MEMORY;
}

void shard_tier_end(shard_tier *tier, odds_job *job) {
    for (shard_piece *older; tier->piece; tier->piece = older) {
        older = tier->piece->older;
        odds_free(job, tier->piece);
    }
    for (size_t i = 0; i < tier->layers; i++) {
        odds_free(job, tier->layer[i].band);
    }
}

void shard_tier_stand_alone(shard_tier *tier, double goal, double income) {
    tier->slack =
        (shard_slack){(tier->bonus - goal) / tier->column_gain, income / tier->column_gain};
}

/* The columns of the scratch that hold a distribution. */
typedef struct {
    size_t first, end;
} columns;

static columns columns_of(shard_band band) {
    return (columns){(size_t)band.first * SHARD_BLOCK, (size_t)band.end * SHARD_BLOCK};
}

static shard_band band_of(columns span) {
    return (shard_band){.first = (uint32_t)(span.first / SHARD_BLOCK),
                        .end = (uint32_t)((span.end + SHARD_BLOCK - 1) / SHARD_BLOCK)};
}

static columns clear_blocks(shard_tier *tier, columns span) {
    span = columns_of(band_of(span));
    memset(tier->scratch + span.first, 0, (span.end - span.first) * sizeof(double));
    return span;
}

/* Scales whole blocks of the scratch to a total of 1, and drops their negligible weights. */
static columns settle(shard_tier *tier, const odds_job *job, columns span) {
    double *weight = tier->scratch;
    size_t count = span.end - span.first;
    ODDS_PICK(job, shard_settle)(weight + span.first, count, tier->cut / (double)count);
    while (span.end - span.first > 1 && weight[span.first] == 0) {
        span.first++;
    }
    while (span.end - span.first > 1 && weight[span.end - 1] == 0) {
        span.end--;
    }
    return span;
}

/* By Chernoff's bound, a layer with so many hits is in a tier with no more than `tier_hits`. */
static columns fold_past_slack(shard_tier *tier, const shard_layer *layer, columns span) {
    double hits = (double)layer->bands, depth = tier->depth;
    double tier_hits = (hits + depth + sqrt(depth * (depth + 2 * hits))) / layer->with_rarer;
    double slack = tier->slack.at_start + tier->slack.per_hit * fmin(tier_hits, ODDS_MAX_COUNT);
    size_t last = (size_t)fmin(fmax(slack + 2, (double)span.first), (double)span.end);
    for (size_t i = last + 1; i < span.end; i++) {
        tier->scratch[last] += tier->scratch[i];
        tier->scratch[i] = 0;
    }
    return last < span.end ? columns_of(band_of((columns){span.first, last + 1})) : span;
}

static odds_status keep_band(shard_tier *tier, odds_job *job, shard_layer *layer, columns span) {
    if (!odds_spend(job, WORK_PER_BAND + WORK_PER_COLUMN * (double)(span.end - span.first))) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (layer > tier->layer && isfinite(tier->slack.at_start)) {
        span = fold_past_slack(tier, layer, span);
    }
    shard_band band = band_of(settle(tier, job, span));
    size_t weights = (size_t)(band.end - band.first) * SHARD_BLOCK;
    if (weights > tier->spare_weights) {
        size_t size = tier->weights_taken + LEAST_PIECE;
        size = (size < LARGEST_PIECE ? size : LARGEST_PIECE) + weights;
        shard_piece *piece = odds_alloc(job, 1, sizeof *piece + size * sizeof(double));
        if (!piece) {
            return ODDS_NO_MEMORY;
        }
        piece->older = tier->piece;
        tier->piece = piece;
        tier->spare = piece->weight;
        tier->spare_weights = size;
        tier->weights_taken += size;
    }
    memcpy(tier->spare, tier->scratch + columns_of(band).first, weights * sizeof(double));
    band.weight = tier->spare;
    tier->spare += weights;
    tier->spare_weights -= weights;
    layer->band[layer->bands++] = band;
    return ODDS_OK;
}

/* Among rows that are all alike, one more hit finds one of the m missing with chance m / rows. */
static columns hit_equal_rows(shard_tier *tier, const shard_layer *layer) {
    size_t shift = layer->shift, all = shift * layer->rows;
    if (layer->bands == 0) {
        columns span = clear_blocks(tier, (columns){all, all + 1});
        tier->scratch[all] = PMF_ONE;
        return span;
    }
    shard_band last = layer->band[layer->bands - 1];
    columns from = columns_of(last);
    columns to =
        clear_blocks(tier, (columns){from.first > shift ? from.first - shift : 0, from.end});
    for (size_t missing = (from.first + shift - 1) / shift; missing * shift < from.end; missing++) {
        double weight = last.weight[missing * shift - from.first];
        tier->scratch[missing * shift] = weight * ((double)layer->rows - (double)missing);
        if (missing > 0) {
            tier->scratch[(missing - 1) * shift] += weight * (double)missing;
        }
    }
    return to;
}

/* Widens `span` to all that the layer's bands cover, for the hits that are below
 * `limit`, and sets the scratch to their mix. */
static odds_status mix_bands(shard_tier *tier, odds_job *job, const shard_layer *layer,
                             const odds_pmf *hits, size_t limit, columns *span) {
    size_t first = (size_t)hits->first, end = first + (size_t)hits->count;
    end = end < limit ? end : limit;
    first = first < end ? first : end;
    shard_band all = band_of(*span);
    for (size_t i = first; i < end && (all.first > 0 || columns_of(all).end < layer->columns);
         i++) {
        all.first = layer->band[i].first < all.first ? layer->band[i].first : all.first;
        all.end = layer->band[i].end > all.end ? layer->band[i].end : all.end;
    }
    if (all.first >= all.end) {
        return ODDS_NO_CONVERGENCE;
    }
    double work = WORK_PER_SCALE + WORK_PER_SCALED_BLOCK * (all.end - all.first);
    if (!odds_spend(job, work * (double)hits->count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    *span = columns_of(all);
    ODDS_PICK(job, shard_mix)(tier->scratch, all, hits->weight, layer->band + first, end - first);
    return ODDS_OK;
}

static odds_status pass_one_more_hit(const shard_tier *tier, odds_job *job, shard_layer *layer) {
    odds_pmf *passed = &layer->passed;
    size_t count = (size_t)passed->count;
    double rarer = layer[-1].with_rarer, cut = tier->cut / (2 * ROLLS_PER_ROW);
    if (layer->bands % ROLLS_PER_ROW == 0 || count == 0 || count == passed->room) {
        return shard_split(passed, job, (double)layer->bands, rarer, layer->chance, cut);
    }
    double hit = rarer / layer->with_rarer, miss = layer->chance / layer->with_rarer;
    ODDS_PICK(job, shard_add_roll)(passed->weight, count, hit, miss);
    passed->count += passed->weight[count] >= cut;
    if (passed->weight[0] < cut) {
        memmove(passed->weight, passed->weight + 1, (size_t)--passed->count * sizeof(double));
        passed->first++;
    }
    return ODDS_OK;
}

/* The row is found unless every hit passes it by. */
static odds_status hit_layer(shard_tier *tier, odds_job *job, shard_layer *layer, columns *span) {
    odds_status status = pass_one_more_hit(tier, job, layer);
    if (status != ODDS_OK) {
        return status;
    }
    const shard_layer *rarer = layer - 1;
    const odds_pmf *passed = &layer->passed;
    size_t hits = layer->bands;
    bool may_miss = (size_t)pmf_last(*passed) >= hits && hits < rarer->bands;
    columns missed = {tier->columns + SHARD_BLOCK, 0};
    if (may_miss) {
        missed = columns_of(rarer->band[hits]);
        missed.end = missed.end < rarer->columns ? missed.end : rarer->columns;
        missed = (columns){missed.first + layer->shift, missed.end + layer->shift};
    }
    *span = missed;
    status = mix_bands(tier, job, rarer, passed, hits < rarer->bands ? hits : rarer->bands, span);
    if (status == ODDS_OK && may_miss) {
        double *to = tier->scratch + missed.first, scale = passed->weight[passed->count - 1];
        const double *from = rarer->band[hits].weight;
        ODDS_PICK(job, odds_axpy)(to, scale, from, missed.end - missed.first);
    }
    return status;
}

static odds_status extend_layer(shard_tier *tier, odds_job *job, shard_layer *layer, size_t hits) {
    hits = hits < layer->most_hits ? hits : layer->most_hits;
    if (hits >= layer->room) {
        shard_band *band = odds_resize(job, layer->band, hits + hits / 2 + 1, sizeof *band);
        if (!band) {
            return ODDS_NO_MEMORY;
        }
        layer->band = band;
        layer->room = hits + hits / 2 + 1;
    }
    odds_status status = odds_spend(job, WORK_PER_SCALE) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
    while (status == ODDS_OK && layer->bands <= hits) {
        columns span;
        if (layer == tier->layer) {
            span = hit_equal_rows(tier, layer);
        } else {
            status = hit_layer(tier, job, layer, &span);
        }
        status = status == ODDS_OK ? keep_band(tier, job, layer, span) : status;
    }
    if (status != ODDS_OK) {
        layer->passed.count = 0;
    }
    return status;
}

/* Each band takes a block at least, so most tables that are too large are known before the work. */
static bool bands_may_fit(const shard_tier *tier, const shard_layer *top, size_t hits) {
    double bands = 0;
    for (const shard_layer *layer = tier->layer; layer <= top; layer++) {
        bands += (double)(hits < layer->most_hits ? hits : layer->most_hits);
    }
    return bands * (sizeof(shard_band) + SHARD_BLOCK * sizeof(double)) <= (double)ODDS_MEMORY_LIMIT;
}

/* Rows that are surely found by now go with the owned ones, so the work stays bounded however many
 * the hits are. */
static odds_status find_missing(shard_tier *tier, odds_job *job, double hits, columns *span) {
    odds_search sure = {.fails = -1, .holds = (double)tier->layers};
    while (odds_search_whole(&sure)) {
        double share = tier->layer[(size_t)sure.at].chance / tier->chance;
        odds_search_tell(&sure, hits * share >= tier->depth);
    }
    size_t unsure = (size_t)sure.holds;
    if (unsure == 0) {
        *span = clear_blocks(tier, (columns){0, 1});
        tier->scratch[0] = PMF_ONE;
        return ODDS_OK;
    }
    shard_layer *top = &tier->layer[unsure - 1];
    odds_pmf *on_top = &tier->hits;
    odds_status status = shard_split(on_top, job, hits, top->with_rarer, top->commoner, tier->cut);
    size_t most = (size_t)pmf_last(*on_top);
    bool is_ready = top->bands > most || top->bands > top->most_hits;
    status =
        status == ODDS_OK && !is_ready && !bands_may_fit(tier, top, most) ? ODDS_NO_MEMORY : status;
    for (shard_layer *layer = tier->layer; status == ODDS_OK && !is_ready && layer <= top;
         layer++) {
        status = extend_layer(tier, job, layer, most);
    }
    *span = (columns){tier->columns + SHARD_BLOCK, 0};
    return status == ODDS_OK ? mix_bands(tier, job, top, on_top, top->bands, span) : status;
}

odds_status shard_tier_gain(shard_tier *tier, odds_job *job, double hits, shard_gain_pmf *out) {
    columns span = {0, 0};
    if (hits < tier->enough) {
        odds_status status = find_missing(tier, job, hits, &span);
        if (status != ODDS_OK) {
            return status;
        }
        span = settle(tier, job, span);
    }
    odds_pmf weights = {.weight = tier->scratch + span.first,
                        .count = (int64_t)(span.end - span.first)};
    bool missing_costs = tier->column_gain > 0;
    for (int64_t low = 0, high = weights.count - 1; missing_costs && low < high; low++, high--) {
        double weight = weights.weight[low];
        weights.weight[low] = weights.weight[high];
        weights.weight[high] = weight;
    }
    double poorest = missing_costs ? (double)span.end - 1 : (double)span.first;
    out->low =
        weights.count > 0 ? tier->repeat * hits + (tier->bonus - poorest * tier->column_gain) : 0;
    out->step = fabs(tier->column_gain);
    out->window = (shard_window){0, INFINITY};
    return shard_gain_fill(out, job, weights, weights.count > 0 ? 0 : PMF_ONE);
}
