/* What a tilt leaves of an event, by Fourier inversion on a lattice (Abate and Whitt, 1992):
 *
 *     P(rolls = m, count in C) = mean over a, b of  E e^(i a (rolls - m) + i b count) W(b),
 *
 * where W(b) is the sum of e^(-i b c) over C. Each lane is an angle a, and each harmonic an angle
 * b. Each factor is a characteristic function less 1, so it neither overflows nor loses digits when
 * raised to a group's count. */
#include "core/family/coupon/split_cf.h"
#include "core/numeric/constants.h"

/* No factor exceeds 1 in size, so a harmonic that has fallen to this is dropped for good. */
static const double FADED = 1e-22;
enum { PARTS_BETWEEN_DROPS = 16 };

/* The sum ends after this many angles in a row whose terms, were as many to follow as came before,
 * would still be negligible. */
enum { QUIET_ANGLES = 4 };
static const double NEGLIGIBLE = 1e-15;

static const double WORK_PER_VECTOR = 100, WORK_PER_HARMONIC = 2, WORK_TO_START_A_HARMONIC = 100;

typedef struct {
    double turn_re, turn_im;     /* e^(ia) - 1, for the harmonic's angle a */
    double weight_re, weight_im; /* picks out the counts within the event's bound */
} harmonic;

typedef struct {
    harmonic harmonic;
    double value[2 * ODDS_LANES];
} live_harmonic;

/* product (1 + rest)^count. Once the power is well away from 1 it is squared whole, which keeps the
 * digits of a result near 0. */
static vector_complex times_power(vector_complex product, vector_complex rest, uint32_t count) {
    for (; count > 1 && odds_add_lanes(vector_size_of(rest)) < 1; count /= 2) {
        product = count % 2 ? vector_times_1_plus(product, rest) : product;
        rest = vector_compound(rest, rest);
    }
    if (count == 1) {
        return vector_times_1_plus(product, rest);
    }
    vector_complex power = {rest.re + 1, rest.im};
    for (; count > 0; count /= 2) {
        product = count % 2 ? vector_times(product, power) : product;
        power = vector_times(power, power);
    }
    return product;
}

/* A row's less likely side moves the count one step from the likely rows. */
static void apply_part(const coupon_part *part, const poisson_angles *at, live_harmonic *live,
                       size_t harmonics) {
    vector_complex tail = tail_cf(part, at);
    vector_complex bulk = part->bulk_share > 0 ? bulk_cf(part, at, tail) : tail;
    vector_complex row = blend(part->tail_share, tail, part->bulk_share, bulk);
    bool tail_moves = part->tail_share < part->bulk_share;
    double share = tail_moves ? part->tail_share : part->bulk_share;
    double direction = tail_moves == part->tail_is_finished ? 1 : -1;
    vector_complex side = tail_moves ? tail : bulk;
    vector_complex along = {share * (1 + side.re), share * side.im};
    vector_complex across = {-direction * along.im, direction * along.re};
    uint32_t count = (uint32_t)part->rows.count;
    for (live_harmonic *w = live; w < live + harmonics; w++) {
        odds_vector re = odds_splat(w->harmonic.turn_re), im = odds_splat(w->harmonic.turn_im);
        vector_complex rest = {odds_muladd(along.re, re, odds_muladd(across.re, im, row.re)),
                               odds_muladd(along.im, re, odds_muladd(across.im, im, row.im))};
        vector_store(w->value, count == 1 ? vector_times_1_plus(vector_load(w->value), rest)
                                          : times_power(vector_load(w->value), rest, count));
    }
}

static size_t drop_faded(live_harmonic *live, size_t harmonics) {
    for (size_t i = harmonics; i-- > 0;) {
        if (odds_add_lanes(vector_size_of(vector_load(live[i].value))) < FADED) {
            live[i] = live[--harmonics];
        }
    }
    return harmonics;
}

typedef struct {
    const coupon_event *event;
    const coupon_tilt *tilt;
    harmonic *harmonic;
    live_harmonic *live;
    size_t harmonics;
} harmonic_sum;

/* The terms at a vector of angles, and their sizes. Returns the work done. */
static double terms_at(const harmonic_sum *s, odds_vector angle, vector_complex *term,
                       odds_vector *size) {
    poisson_angles at = poisson_angles_at(angle);
    vector_complex start = poisson_cf(&at, s->tilt->free_mean, s->tilt->lead);
    size_t harmonics = s->harmonics, applied = 0;
    double work = WORK_PER_VECTOR + 3 * WORK_PER_HARMONIC * (double)harmonics;
    for (size_t i = 0; i < harmonics; i++) {
        s->live[i].harmonic = s->harmonic[i];
        vector_store(s->live[i].value, start);
    }
    for (size_t i = 0; i < s->event->parts && harmonics > 0; i++) {
        const coupon_part *part = &s->event->part[i];
        if (!coupon_part_is_free(part)) {
            apply_part(part, &at, s->live, harmonics);
            double squarings = part->rows.count > 1 ? 2 * log2(2 * part->rows.count) : 0;
            work +=
                split_cf_work(part, &at) + WORK_PER_HARMONIC * (double)harmonics * (1 + squarings);
            harmonics =
                ++applied % PARTS_BETWEEN_DROPS ? harmonics : drop_faded(s->live, harmonics);
        }
    }
    term->re = term->im = *size = odds_splat(0);
    for (const live_harmonic *w = s->live; w < s->live + harmonics; w++) {
        vector_complex weight = {odds_splat(w->harmonic.weight_re),
                                 odds_splat(w->harmonic.weight_im)};
        vector_complex weighed = vector_times(vector_load(w->value), weight);
        *term = vector_plus(*term, weighed);
        *size += vector_size_of(weighed);
    }
    return work;
}

/* The angle of `steps` steps round a circle of `period`, between -pi and pi. */
static odds_vector angle_of(double steps, double period) {
    return odds_splat(ODDS_TWO_PI * remainder(steps, period) / period);
}

/* e^(-fading + i angle) - 1 */
static vector_complex fading_turn(double fading, odds_vector angle) {
    return vector_compound((vector_complex){odds_splat(expm1(-fading)), odds_splat(0)},
                           vector_turn(angle));
}

/* The event holds `length` counts from `first` on, each weighed e^-|count_tilt| times the one
 * before, so a harmonic's weight is a geometric sum. */
static harmonic harmonic_for(double index, double period, double first, double length,
                             double direction, double fading) {
    vector_complex turn = vector_turn(angle_of(index, period)), weight;
    if (index == 0 && fading == 0) {
        weight = (vector_complex){odds_splat(length), odds_splat(0)};
    } else {
        vector_complex top =
            fading_turn(fading * length, angle_of(-direction * index * length, period));
        vector_complex bottom = fading_turn(fading, angle_of(-direction * index, period));
        weight = vector_times_1_plus(vector_over(top, bottom),
                                     vector_turn(angle_of(-index * first, period)));
    }
    return (harmonic){turn.re[0], turn.im[0], weight.re[0] / period, weight.im[0] / period};
}

static odds_status list_harmonics(odds_job *job, harmonic_sum *s, double rarity) {
    const coupon_tilt *tilt = s->tilt;
    double reach = pmf_reach(tilt->count_variance, rarity);
    double least = fmax(tilt->count_least, floor(tilt->count_mean - reach));
    double most = fmin(tilt->count_most, ceil(tilt->count_mean + reach)), period = most - least + 1;
    if (!odds_spend(job, WORK_TO_START_A_HARMONIC * period)) {
        return ODDS_TOO_MUCH_WORK;
    }
    s->harmonics = (size_t)period;
    s->harmonic = odds_alloc(job, s->harmonics, sizeof *s->harmonic);
    s->live = odds_alloc(job, s->harmonics, sizeof *s->live);
    if (!s->harmonic || !s->live) {
        return ODDS_NO_MEMORY;
    }
    if (coupon_counted_role(s->event) != COUPON_COUNTED) {
        s->harmonic[0] = (harmonic){.weight_re = 1};
        return ODDS_OK;
    }
    bool upward = s->event->at_least;
    double bound = s->event->bound - tilt->likely;
    double first = upward ? fmax(bound, least) : fmin(bound, most);
    double length = upward ? most - first + 1 : first - least + 1;
    if (length < 1 || (first != bound && tilt->count_tilt != 0)) {
        return ODDS_NO_CONVERGENCE;
    }
    for (size_t i = 0; i < s->harmonics; i++) {
        s->harmonic[i] =
            harmonic_for((double)i, period, first, length, upward ? 1 : -1, fabs(tilt->count_tilt));
    }
    return ODDS_OK;
}

odds_status ODDS_KERNEL(coupon_fourier_sum)(odds_job *job, const coupon_event *event,
                                            const coupon_tilt *tilt, double period, double rarity,
                                            coupon_remainder *out) {
    odds_mark mark = odds_take_mark(job);
    harmonic_sum s = {.event = event, .tilt = tilt};
    odds_status status = list_harmonics(job, &s, rarity);
    odds_dd sum = dd_of(0);
    double magnitude = 0, last = (period - 1) / 2;
    int64_t quiet = 0, terms = 0;
    for (int64_t first = 0; status == ODDS_OK && (double)first <= last && quiet < QUIET_ANGLES;
         first += ODDS_LANES) {
        odds_vector index = vector_counting_from((double)first), size;
        vector_complex term;
        double work = terms_at(&s, index * (ODDS_TWO_PI / period), &term, &size);
        status = odds_spend(job, work * ODDS_LANES / ODDS_MAX_LANES) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
        for (int lane = 0; lane < ODDS_LANES && index[lane] <= last; lane++) {
            double copies = index[lane] == 0 ? 1 : 2; /* the opposite angle gives the conjugate */
            sum = dd_add_double(sum, copies * term.re[lane]);
            if (terms < COUPON_KEPT_TERMS) {
                out->re[terms] = copies * term.re[lane];
                out->im[terms] = copies * term.im[lane];
            }
            terms++;
            magnitude += copies * size[lane];
            quiet = size[lane] * index[lane] < NEGLIGIBLE * magnitude ? quiet + 1 : 0;
        }
    }
    odds_release(job, mark);
    out->chance = sum.hi / period;
    out->magnitude = magnitude / period;
    out->period = period;
    out->terms = terms;
    return status;
}
