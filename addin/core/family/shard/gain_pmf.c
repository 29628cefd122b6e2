#include "core/family/shard/gain_pmf.h"

#include "core/numeric/axpy.h"

#include <assert.h>
#include <math.h>

static const double WORK_PER_GAIN = 40, WORK_PER_PLACE = 3, WORK_PER_TAIL = 3;
static const double WORK_PER_SHIFT = 10, WORK_PER_PRODUCT = 0.15;

odds_status shard_gain_fill(shard_gain_pmf *gain, odds_job *job, odds_pmf weights, double under,
                            double over) {
    int64_t count = weights.count, kept = gain->is_tails_only ? 0 : count, median = 0;
    odds_status status = odds_spend(job, WORK_PER_GAIN + WORK_PER_PLACE * (double)count)
                             ? pmf_zeros(&gain->pmf, job, 0, kept + count + 1)
                             : ODDS_TOO_MUCH_WORK;
    if (status != ODDS_OK) {
        return status;
    }
    memcpy(gain->pmf.weight, weights.weight, (size_t)kept * sizeof(double));
    gain->pmf.count = count;
    gain->tail = gain->pmf.weight + kept;
    for (; median <= count && under <= PMF_ONE / 2; median++) {
        gain->tail[median] = under;
        under += median < count ? weights.weight[median] : 0;
    }
    gain->median = median - 1;
    for (int64_t i = count; i >= median; i--) {
        over += i < count ? weights.weight[i] : 0;
        gain->tail[i] = over;
    }
    return ODDS_OK;
}

odds_status shard_mixture_start(shard_mixture *m, odds_job *job, shard_window window) {
    m->window = window;
    m->low = m->step * ceil(window.from / m->step);
    m->first = m->places = (int64_t)ceil((window.to - m->low) / m->step);
    m->phases = (int64_t)fmax(m->many_step / m->step, 1);
    m->row_length = m->places / m->phases + 1;
    m->end = 0;
    m->under = m->over = 0;
    int64_t rows = m->phases < m->places ? m->phases : m->places;
    return odds_spend(job, WORK_PER_PRODUCT * (double)m->places)
               ? pmf_zeros(&m->rows, job, 0, rows * m->row_length)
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

static inline int64_t clamp(int64_t entry, int64_t count) {
    return entry < 0 ? 0 : entry < count ? entry : count;
}

/* Adds `scale` times `many`, from the position `at` on. Returns the work. */
static inline double add_shifted(shard_mixture *m, const odds_job *job, double scale, position at,
                                 const shard_gain_pmf *many) {
    int64_t columns = m->row_length - (at.row + (m->row_length - 1) * m->phases >= m->places);
    int64_t start = clamp(-at.column, many->pmf.count),
            end = clamp(columns - at.column, many->pmf.count);
    m->under += scale * shard_tails_at(many, start).pending;
    m->over += scale * shard_tails_at(many, end).done;
    if (start == end) {
        return WORK_PER_TAIL;
    }
    int64_t first = at.row + (at.column + start) * m->phases,
            last = first + (end - start - 1) * m->phases;
    assert(first >= 0 && last < m->places);
    m->first = first < m->first ? first : m->first;
    m->end = last < m->end ? m->end : last + 1;
    double *to = m->rows.weight + (at.row * m->row_length + at.column + start);
    ODDS_PICK(job, odds_axpy)(to, scale, many->pmf.weight + start, (size_t)(end - start));
    return WORK_PER_SHIFT + WORK_PER_PRODUCT * (double)(end - start);
}

bool shard_mixture_add(shard_mixture *m, odds_job *job, double weight, const shard_gain_pmf *few,
                       const shard_gain_pmf *many, double cut) {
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

odds_status shard_mixture_finish(shard_mixture *m, odds_job *job, double cut, shard_gain_pmf *out) {
    int64_t places = m->end > m->first ? m->end - m->first : 0;
    odds_status status = odds_spend(job, WORK_PER_PLACE * (double)places)
                             ? pmf_zeros(&m->in_order, job, m->first, places)
                             : ODDS_TOO_MUCH_WORK;
    if (status != ODDS_OK) {
        return status;
    }
    for (int64_t phase = 0; phase < m->phases && phase < places; phase++) {
        position at = position_of(m, m->first + phase);
        const double *from = m->rows.weight + (at.row * m->row_length + at.column);
        for (int64_t i = phase; i < places; i += m->phases) {
            m->in_order.weight[i] = *from++;
        }
    }
    cut /= (double)(places + 1);
    pmf_lower(m->in_order, cut);
    odds_pmf kept = pmf_trim(m->in_order, cut);
    out->low = m->low + m->step * (double)kept.first;
    out->step = m->step;
    out->window = m->window;
    return shard_gain_fill(out, job, kept, m->under / PMF_ONE, m->over / PMF_ONE);
}
