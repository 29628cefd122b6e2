/* The moments' sums for one copy of every row, where S(t) = 1 - product of (1 - e^(-chance t)). A
 * row is missing at time 2t with the square of its chance at t, so on a grid with a whole number of
 * nodes to each doubling, one exponential serves several nodes. */
#include "core/family/coupon/vector_chances.h"
#include "core/numeric/constants.h"

/* Each squaring doubles the rounding error, but by the last few even the rarest row has dropped. */
enum { OCTAVES = 8 };

/* With the centre at COUPON_OCTAVE_CENTRE waits for the rarest row, this reaches to 51 of them. */
enum { OCTAVES_AFTER_CENTRE = 5 };

static const double NEGLIGIBLE = 5e-17, LEAST_EXPONENT = -200;

static const double WORK_PER_VECTOR = 60, WORK_PER_GROUP = 8, WORK_PER_REPEATED_GROUP = 60;

static odds_vector squared(odds_vector chance) {
    return odds_muladd(chance, chance, odds_splat(VECTOR_TRACE));
}

static void add_block(const odds_kind *group, const odds_kind *end, odds_vector time,
                      odds_vector *pending, odds_vector *done) {
    odds_vector block[OCTAVES] = {0};
    for (; group < end; group++) {
        odds_vector missing =
            vector_exp(time * -(group->chance * COUPON_TIME_UNIT), LEAST_EXPONENT);
        uint32_t count = (uint32_t)group->count;
        if (count == 1) {
#pragma GCC unroll OCTAVES
            for (int octave = 0; octave < OCTAVES; octave++, missing = squared(missing)) {
                block[octave] = either(missing, block[octave]);
            }
        } else {
#pragma GCC unroll OCTAVES
            for (int octave = 0; octave < OCTAVES; octave++, missing = squared(missing)) {
                block[octave] = either(at_least_one(missing, count), block[octave]);
            }
        }
    }
#pragma GCC unroll OCTAVES
    for (int octave = 0; octave < OCTAVES; octave++) {
        pending[octave] = odds_muladd(block[octave], done[octave], pending[octave]);
        done[octave] = odds_muladd(done[octave], 1 - block[octave], odds_splat(VECTOR_TRACE));
    }
}

/* Adds the nodes at `ratio` times the centre and their doublings, and returns a bound on what lies
 * before the first. */
static double add_nodes(const coupon_rows *rows, double centre, odds_vector ratio,
                        odds_vector *first, odds_vector *second) {
    odds_vector pending[OCTAVES] = {0}, done[OCTAVES];
    for (int octave = 0; octave < OCTAVES; octave++) {
        done[octave] = odds_splat(1);
    }
    for (size_t start = 0; start < rows->groups; start += VECTOR_BLOCK) {
        add_block(rows->group + start, rows->group + block_end(rows, start), ratio * centre,
                  pending, done);
    }
    double before = done[0][0] * ratio[0];
    for (int octave = 0; octave < OCTAVES; octave++, ratio *= 2) {
        odds_vector late = vector_choose(pending[octave] < 0.5, pending[octave], 1 - done[octave]);
        odds_vector excess =
            vector_choose(ratio < 1, -done[octave], vector_choose(ratio > 1, late, late - 0.5));
        *first += excess * ratio;
        *second += excess * ratio * (ratio - 1);
    }
    return before;
}

odds_status ODDS_KERNEL(coupon_sum_octaves)(odds_job *job, const coupon_rows *rows, double centre,
                                            int nodes, double sums[2]) {
    double work = WORK_PER_VECTOR + WORK_PER_GROUP * (double)rows->groups +
                  WORK_PER_REPEATED_GROUP * rows->repeated;
    odds_vector first = odds_splat(0), second = first;
    double start = 1.0 / (1 << (OCTAVES - OCTAVES_AFTER_CENTRE)), before = 1;
    while (before > NEGLIGIBLE) {
        if (!odds_spend(job, work * nodes / ODDS_MAX_LANES)) {
            return ODDS_TOO_MUCH_WORK;
        }
        for (int node = nodes - ODDS_LANES; node >= 0; node -= ODDS_LANES) {
            odds_vector ratio =
                start * vector_exp(vector_counting_from(node) * (ODDS_LN_2 / nodes), 0);
            before = add_nodes(rows, centre, ratio, &first, &second);
        }
        start /= 1 << OCTAVES;
    }
    sums[0] = odds_add_lanes(first);
    sums[1] = odds_add_lanes(second);
    return ODDS_OK;
}
