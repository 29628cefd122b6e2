#include "core/family/shard/gain_pmf.h"

#include "core/numeric/axpy.h"

#include <assert.h>
#include <math.h>

static const double WORK_PER_GAIN = 40, WORK_PER_ENTRY = 2, WORK_PER_PLACE = 1.5, WORK_PER_TAIL = 3;
static const double WORK_PER_SHIFT = 10, WORK_PER_PRODUCT = 0.15, WORK_PER_SCATTERED = 1;

/* Long gains take most of the memory, so they keep only every eighth tail. */
enum { LONG_GAIN = 512, LONG_GRAIN = 3 };

/* Below this share of places in use, a list of them is smaller and quicker than the empty ones. */
static const double SPARSE_SHARE = 0.3;

/* Gains further apart leave most places empty, and are not worth putting back in order. */
enum { MOST_PHASES = 256 };

/* Of the entries from `first` to before `end`, as far as there are any. */
static inline double weight_of(odds_pmf weights, int64_t first, int64_t end) {
    double sum = 0;
    for (int64_t i = first; i < end && i < weights.count; i++) {
        sum += weights.weight[i];
    }
    return sum;
}

odds_tails shard_tails_within_block(const shard_gain_pmf *gain, int64_t entry) {
    int64_t block = entry >> gain->grain;
    double before = gain->tail[block] + weight_of(gain->pmf, block << gain->grain, entry);
    double after = gain->tail[block + 1] + weight_of(gain->pmf, entry, (block + 1) << gain->grain);
    return (odds_tails){block < gain->median ? PMF_ONE - before : after,
                        block > gain->median ? PMF_ONE - after : before};
}

static int64_t blocks_for(const shard_gain_pmf *gain, int64_t count) {
    return (count + (INT64_C(1) << gain->grain) - 1) >> gain->grain;
}

/* Keeps the weights and works out the tails, given what is outside. */
static void store(shard_gain_pmf *gain, odds_pmf weights, double under, double over) {
    memcpy(gain->pmf.weight, weights.weight,
           gain->is_tails_only ? 0 : (size_t)weights.count * sizeof(double));
    int64_t early = 0, blocks = blocks_for(gain, weights.count), size = INT64_C(1) << gain->grain;
    for (; early <= blocks && under <= PMF_ONE / 2; early++) {
        gain->tail[early] = under;
        under += weight_of(weights, early * size, (early + 1) * size);
    }
    gain->median = early - 1;
    for (int64_t block = blocks; block >= early; block--) {
        over += weight_of(weights, block * size, (block + 1) * size);
        gain->tail[block] = over;
    }
}

static odds_status make_room(shard_gain_pmf *gain, odds_job *job, int64_t count, bool is_sparse) {
    int64_t kept = gain->is_tails_only ? 0 : count;
    gain->grain = kept > LONG_GAIN ? LONG_GRAIN : 0;
    int64_t tails = blocks_for(gain, count) + 1, places = is_sparse ? (count + 1) / 2 : 0;
    odds_status status = odds_spend(job, WORK_PER_GAIN + WORK_PER_ENTRY * (double)count)
                             ? pmf_zeros(&gain->pmf, job, 0, kept + tails + places)
                             : ODDS_TOO_MUCH_WORK;
    if (status == ODDS_OK) {
        gain->pmf.count = count;
        gain->tail = gain->pmf.weight + kept;
        gain->place = is_sparse ? (uint32_t *)(gain->tail + tails) : NULL;
    }
    return status;
}

odds_status shard_gain_fill(shard_gain_pmf *gain, odds_job *job, odds_pmf weights, double over) {
    odds_status status = make_room(gain, job, weights.count, false);
    if (status == ODDS_OK) {
        store(gain, weights, 0, over);
    }
    return status;
}

odds_status shard_mixture_start(shard_mixture *m, odds_job *job, shard_window window) {
    bool is_empty = m->end == 0;
    m->window = window;
    m->low = m->step * ceil(window.from / m->step);
    m->first = m->places = (int64_t)ceil((window.to - m->low) / m->step);
    int64_t apart = (int64_t)fmax(m->many_step / m->step, 1);
    m->phases = apart <= MOST_PHASES ? apart : 1;
    m->spacing = apart <= MOST_PHASES ? 1 : apart;
    m->row_length = m->places / m->phases + 1;
    m->end = 0;
    m->under = m->over = 0;
    int64_t size = (m->phases < m->places ? m->phases : m->places) * m->row_length;
    if (is_empty && size <= m->rows.count) {
        return ODDS_OK;
    }
    m->rows.count = 0;
    return odds_spend(job, WORK_PER_PRODUCT * (double)size) ? pmf_zeros(&m->rows, job, 0, size)
                                                            : ODDS_TOO_MUCH_WORK;
}

/* The place row + column * phases, where the row is from 0 to below `phases`. */
typedef struct {
    int64_t row, column;
} position;

static inline position position_of(const shard_mixture *m, int64_t place) {
    position at = {place % m->phases, place / m->phases};
    return at.row < 0 ? (position){at.row + m->phases, at.column - 1} : at;
}

static inline int64_t column_of(const shard_mixture *m, const shard_gain_pmf *many, int64_t entry) {
    return (many->place ? many->place[entry] : entry) * m->spacing;
}

static inline int64_t entries_before(const shard_mixture *m, const shard_gain_pmf *many,
                                     int64_t column) {
    bool is_exact = m->spacing == 1 || column <= 0;
    return shard_entries_before(many, is_exact ? column : (column - 1) / m->spacing + 1);
}

/* Adds `scale` times `many`, from the position `at` on. Returns the work. */
static inline double add_shifted(shard_mixture *m, const odds_job *job, double scale, position at,
                                 const shard_gain_pmf *many) {
    int64_t columns = m->row_length - (at.row + (m->row_length - 1) * m->phases >= m->places);
    int64_t start = entries_before(m, many, -at.column);
    int64_t end = columns > 0 ? entries_before(m, many, columns - at.column) : start;
    odds_tails tails = shard_tails_at(many, start);
    m->under += scale * tails.pending;
    m->over += scale * (start < end ? shard_tails_at(many, end) : tails).done;
    if (start == end) {
        return many->place || many->grain > 0 ? WORK_PER_SHIFT : WORK_PER_TAIL;
    }
    int64_t first = at.row + (at.column + column_of(m, many, start)) * m->phases;
    int64_t last = at.row + (at.column + column_of(m, many, end - 1)) * m->phases;
    assert(first >= 0 && last < m->places);
    m->first = first < m->first ? first : m->first;
    m->end = last < m->end ? m->end : last + 1;
    double *row = m->rows.weight + at.row * m->row_length;
    const double *weight = many->pmf.weight;
    if (!many->place && m->spacing == 1) {
        size_t count = (size_t)(end - start);
        ODDS_PICK(job, odds_axpy)(row + (at.column + start), scale, weight + start, count);
        return WORK_PER_SHIFT + WORK_PER_PRODUCT * (double)count;
    }
    for (int64_t i = start; i < end; i++) {
        row[at.column + column_of(m, many, i)] += scale * weight[i];
    }
    return WORK_PER_SHIFT + WORK_PER_SCATTERED * (double)(end - start);
}

bool shard_mixture_add(shard_mixture *m, odds_job *job, double weight, const shard_gain_pmf *few,
                       const shard_gain_pmf *many, double cut) {
    assert(!few->place);
    int64_t end = shard_entries_below(few, m->window.to - many->low);
    m->over += weight * shard_tails_at(few, end).done;
    if (end == 0) {
        return true;
    }
    position at = position_of(m, (int64_t)((few->low + many->low - m->low) / m->step));
    position stride = position_of(m, (int64_t)(few->step / m->step));
    double work = WORK_PER_SHIFT, least_scale = cut / (double)end;
    for (int64_t i = 0; i < end && work <= job->work_left; i++) {
        double scale = weight * few->pmf.weight[i] / PMF_ONE;
        work += scale < least_scale ? 1 : add_shifted(m, job, scale, at, many);
        bool wraps = at.row + stride.row >= m->phases;
        at = (position){at.row + stride.row - (wraps ? m->phases : 0),
                        at.column + stride.column + wraps};
    }
    return odds_spend(job, work);
}

/* The places in use, in order. Clearing them then clears the rows. */
static odds_status put_in_order(shard_mixture *m, odds_job *job, odds_pmf *out) {
    int64_t phases = m->phases, places = m->end > m->first ? m->end - m->first : 0;
    if (!odds_spend(job, WORK_PER_PLACE * (double)places)) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (phases == 1 && places > 0) {
        *out = pmf_part(m->rows, m->first, m->end - 1);
        return ODDS_OK;
    }
    odds_status status = pmf_zeros(&m->in_order, job, m->first, places);
    position at = position_of(m, m->first);
    for (int64_t phase = 0; status == ODDS_OK && phase < phases && phase < places; phase++) {
        double *from = m->rows.weight + (at.row * m->row_length + at.column);
        for (int64_t i = phase; i < places; i += phases, from++) {
            m->in_order.weight[i] = *from;
            *from = 0;
        }
        at = at.row + 1 < phases ? (position){at.row + 1, at.column} : (position){0, at.column + 1};
    }
    *out = m->in_order;
    return status;
}

/* Makes room in `out` for the weights from `least` up. If they are few, it closes them up. */
static odds_status gather(odds_pmf *weights, odds_job *job, double least, shard_gain_pmf *out) {
    int64_t used = 0, places = weights->count;
    double *weight = weights->weight;
    for (int64_t i = 0; i < places; i++) {
        used += weight[i] >= least;
    }
    bool is_sparse = (double)used < SPARSE_SHARE * (double)places;
    weights->count = is_sparse ? used : places;
    odds_status status = make_room(out, job, weights->count, is_sparse);
    for (int64_t i = 0, entry = 0; status == ODDS_OK && is_sparse && entry < used; i++, entry++) {
        while (weight[i] < least) {
            i++;
        }
        out->place[entry] = (uint32_t)i;
        weight[entry] = weight[i];
    }
    return status;
}

odds_status shard_mixture_finish(shard_mixture *m, odds_job *job, double cut, shard_gain_pmf *out) {
    odds_pmf all;
    odds_status status = put_in_order(m, job, &all);
    if (status != ODDS_OK) {
        return status;
    }
    cut /= (double)(all.count + 1);
    odds_pmf kept = pmf_trim(all, cut * PMF_ONE);
    status = gather(&kept, job, cut * PMF_ONE, out);
    if (status != ODDS_OK) {
        return status;
    }
    pmf_lower(kept, cut);
    out->low = m->low + m->step * (double)kept.first;
    out->step = m->step;
    out->window = m->window;
    store(out, kept, m->under / PMF_ONE, m->over / PMF_ONE);
    memset(all.weight, 0, (size_t)all.count * sizeof *all.weight);
    m->end = 0;
    return ODDS_OK;
}
