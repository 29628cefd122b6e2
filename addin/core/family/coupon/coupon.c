/* The model of a set, and the choice of method for each question:
 *
 *     tails      Cauchy's sum in the bulk, else the saddle point; for a tiny set, the multinomial
 *     moments    those of the rolls (moments.c); with several rolls a try, a sum of tails, unless
 *                the last roll's place in its try is uniform */
#include "core/family/coupon/coupon.h"

#include "core/family/coupon/play.h"
#include "core/family/coupon/poissonised.h"
#include "core/family/coupon/tilt.h"
#include "core/family/drop/drop.h"
#include "core/model/moments_from_tails.h"
#include "core/model/recall.h"
#include "core/model/rolls.h"
#include "core/model/small_exact.h"
#include "core/numeric/sum.h"

/* Cauchy's sum serves for a tail of at least `share` of its terms' size, and at least `least`. */
typedef struct {
    double share, least;
} accuracy;
static const accuracy PLAIN = {1.0 / 150, 1e-6}, CLOSE = {1.0 / 8, 1e-5};

/* The saddle point may give 0 for a tail below these. */
static const double FAINTEST_TAIL = 1e-322, FAINTEST_ROUGH_TAIL = 1e-32;

/* Cauchy's sum takes equal rows one by one, a wide choice of rows count by count, and a large need
 * term by term. Past these, the saddle point is quicker. */
static const double MOST_ROWS_A_GROUP = 8, FEW_ROWS = 300, MOST_CHOICE = 2500, MOST_NEED = 2000;

/* From this many questions of one model, a saddle point is made to serve its neighbours too. */
static const double LEAST_CURVE = 100;

/* A sum of tails costs at least as much as this many in the bulk: so many for each SD in tries,
 * until a fit takes the place of single terms. */
static const double TAILS_PER_SD = 8, FEWEST_FITTED_TAILS = 60;

/* Past this many tries, where the last roll falls in its try changes no digit. */
static const double MOST_ROUNDED_TRIES = ODDS_MAX_COUNT / 16;

/* A variance below this share of the mean is nearly certain, in sets up to these sizes. */
static const double NEARLY_CERTAIN = 1e-3, LEAST_ROUGH_SD = 1e-3, MOST_CERTAIN_TRIES = 1e4;
enum { MOST_CERTAIN_GROUPS = 1000 };

typedef struct {
    coupon_rows rows;
    double rolls, fewest_rolls;
    bool closely, suits_cauchy;
    cauchy_sum cauchy;
    coupon_saddle saddle;
    drop_item single;
    coupon_game game;
} coupon_state;

static int64_t spare_rows(const coupon_state *state) {
    return (int64_t)(state->rows.count - state->rows.to_finish);
}

static bool suits_cauchy(const coupon_rows *rows) {
    double choice = fmin(rows->to_finish, rows->count - rows->to_finish);
    bool is_unequal = rows->count <= FEW_ROWS + MOST_ROWS_A_GROUP * (double)rows->groups;
    return rows->most_need <= MOST_NEED && (choice == 0 || (choice <= MOST_CHOICE && is_unequal));
}

/* Where the count of rows is far from the goal, a wide table of counts is not worth trying. */
static odds_status try_cauchy(coupon_state *state, odds_job *job, double rolls, odds_tails *out,
                              bool *serves) {
    static const double FAR_SCORE = 3;
    const coupon_rows *rows = &state->rows;
    cauchy_sum *sum = &state->cauchy;
    bool needs_pending = state->closely || !job->ignores_far_tail;
    double score = sum->is_whole_set || !state->suits_cauchy ? 0 : coupon_goal_score(rows, rolls);
    if (!state->suits_cauchy || score < -FAR_SCORE || (score > 2 * FAR_SCORE && needs_pending)) {
        return ODDS_OK;
    }
    odds_status status = ODDS_PICK(job, cauchy_count_unfinished)(job, sum, rolls);
    *out = odds_tails_in_proportion(pmf_tails(sum->unfinished, spare_rows(state)));
    double size = sum->scale * pmf_tails(sum->size, spare_rows(state)).pending;
    double roughness = 1 + (sum->is_lumped ? 0 : sqrt(rows->count) / 8) + sqrt(rows->most_need) / 4;
    accuracy wanted = state->closely ? CLOSE : PLAIN;
    wanted.least *= sum->is_lumped ? 1 : 100; /* a table's sum ends by the size of all counts */
    *serves = sum->unfinished.count > 0 && fmin(needs_pending ? out->pending : 1, out->done) >=
                                               fmax(wanted.least, wanted.share * size * roughness);
    return status;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    coupon_state *state = model->state;
    const coupon_rows *rows = &state->rows;
    double rolls = tries * state->rolls;
    coupon_saddle *kept = job->questions >= LEAST_CURVE ? &state->saddle : NULL;
    bool serves = kept && coupon_nearby_tails(job, kept, rolls, out);
    odds_status status = serves ? ODDS_OK : try_cauchy(state, job, rolls, out, &serves);
    if (status == ODDS_OK && !serves) {
        status = coupon_saddle_tails(job, rows, tries, state->rolls, FAINTEST_TAIL, kept, out);
    }
    if (status != ODDS_OK || state->closely || !small_exact_serves(job, rows->count, rolls, *out)) {
        return status;
    }
    small_exact_row row[SMALL_EXACT_MOST_ROWS], *next = row;
    for (const odds_kind *group = rows->group; group < rows->group + rows->groups; group++) {
        for (int copy = 0; copy < (int)group->count; copy++) {
            *next++ = (small_exact_row){group->chance, group->need, .shares_roll = true};
        }
    }
    return small_exact_done(job, row, (size_t)rows->count, (size_t)rows->to_finish, rolls,
                            &out->done);
}

/* The count of rows unfinished serves every `any`, so it is kept; a whole set's is lumped. */
static odds_status rough_tails_in_rolls(odds_model *model, odds_job *job, double rolls,
                                        odds_tails *out) {
    coupon_state *state = model->state;
    const coupon_rows *rows = &state->rows;
    odds_question question = {rows->group, (rows->groups + 1) * sizeof *rows->group,
                              state->cauchy.is_whole_set ? -rolls : rolls};
    odds_pmf unfinished = {0};
    if (state->suits_cauchy && !odds_recall(job, &question, &unfinished)) {
        odds_status status = ODDS_PICK(job, cauchy_count_unfinished)(job, &state->cauchy, rolls);
        if (status != ODDS_OK) {
            return status;
        }
        unfinished = state->cauchy.unfinished;
        odds_remember(job, &question, &unfinished);
    }
    *out = odds_tails_in_proportion(pmf_tails(unfinished, spare_rows(state)));
    return unfinished.count > 0
               ? ODDS_OK
               : coupon_saddle_tails(job, rows, rolls, 1, FAINTEST_ROUGH_TAIL, NULL, out);
}

static odds_status rough_tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    const coupon_state *state = model->state;
    return rough_tails_in_rolls(model, job, tries * state->rolls, out);
}

static odds_status foresee(odds_model *model, odds_job *job, double tries) {
    const coupon_state *state = model->state;
    double work = coupon_least_saddle_work(&state->rows, tries * state->rolls);
    return work > job->work_left ? ODDS_TOO_MUCH_WORK : ODDS_OK;
}

/* The variance is the clock's less the mean, or a sum of rough tails. Either leaves few digits when
 * the outcome is nearly certain; the tails then fall so fast that summing them in full is cheap. */
static bool is_nearly_certain(const coupon_rows *rows, odds_moments tries) {
    return tries.sd * tries.sd < NEARLY_CERTAIN * tries.mean && tries.mean < MOST_CERTAIN_TRIES &&
           rows->groups <= MOST_CERTAIN_GROUPS;
}

/* The cost of one tail in the bulk, foreseen and then measured, tells early of a sum that cannot be
 * finished. */
static odds_status sum_tails(coupon_state *state, odds_job *job, coupon_crossing median,
                             odds_moments *out) {
    static const odds_methods IN_ROLLS = {.tails = rough_tails_in_rolls};
    odds_model in_rolls = {.methods = &IN_ROLLS,
                           .state = state,
                           .least = state->fewest_rolls,
                           .worst = coupon_most_rolls(&state->rows)};
    odds_moments rough = {median.rolls, median.rolls * median.width};
    double before = job->work_left;
    double fewest = fmin(TAILS_PER_SD * rough.sd / state->rolls, FEWEST_FITTED_TAILS);
    if (fewest * coupon_large_needs_work(state->rows.group, state->rows.groups, rough.mean) >
        before) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_tails bulk;
    odds_status status = odds_tails_at(&in_rolls, job, floor(rough.mean), &bulk);
    if (status == ODDS_OK && fewest * (before - job->work_left) > job->work_left) {
        return ODDS_TOO_MUCH_WORK;
    }
    return status == ODDS_OK ? odds_moments_in_tries(&in_rolls, job, state->rolls, rough, out)
                             : status;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    coupon_state *state = model->state;
    const coupon_rows *rows = &state->rows;
    double rolls = state->rolls;
    bool is_uniform = rolls == 1;
    odds_status status = is_uniform ? ODDS_OK
                                    : coupon_remainder_is_uniform(job, rows, state->fewest_rolls,
                                                                  rolls, &is_uniform);
    coupon_crossing median = {0};
    if (status == ODDS_OK && !is_uniform) {
        status = coupon_find_crossing(job, rows, 0.5, &median);
        is_uniform = median.rolls / rolls > MOST_ROUNDED_TRIES;
    }
    if (status == ODDS_OK) {
        status =
            is_uniform ? coupon_roll_moments(job, rows, out) : sum_tails(state, job, median, out);
    }
    if (status == ODDS_OK && is_uniform && rolls > 1) {
        *out = odds_sheppard_moments((odds_moments){out->mean / rolls, out->sd / rolls}, rolls);
    } else if (status == ODDS_OK && with_sd && (is_uniform || out->sd < LEAST_ROUGH_SD) &&
               is_nearly_certain(rows, *out)) {
        odds_moments summed = *out;
        status = odds_moments_from_tails(model, job, *out, &summed);
        out->sd = summed.sd;
    }
    return status;
}

/* A low estimate: a search looks on both sides of its answer. Where two or three equal rows take
 * every roll, the Fourier terms never die away and the guess is far off, so that a search from the
 * median up takes this much. */
static double least_search_work(const coupon_state *state, double chance, double rolls) {
    static const double UNDAMPED_WORK_PER_ROOT_NEED = 4050;
    const coupon_rows *rows = &state->rows;
    bool is_undamped =
        rows->groups == 1 && rows->count <= 3 && rows->nothing.hi == 0 && spare_rows(state) == 0;
    return is_undamped && state->rolls == 1 && chance >= 0.5
               ? UNDAMPED_WORK_PER_ROOT_NEED * sqrt(rows->most_need)
               : 2 * coupon_large_needs_work(rows->group, rows->groups, rolls);
}

static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    const coupon_state *state = model->state;
    coupon_crossing crossing = {0};
    odds_status status = coupon_find_crossing(job, &state->rows, chance, &crossing);
    *tries = crossing.rolls / state->rolls;
    if (status == ODDS_OUT_OF_RANGE) {
        *tries = ODDS_MAX_COUNT; /* a chance too small for the clock may yet be reached */
        return ODDS_OK;
    }
    if (status == ODDS_OK && least_search_work(state, chance, crossing.rolls) > job->work_left) {
        return ODDS_TOO_MUCH_WORK;
    }
    return status;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    coupon_state *state = model->state;
    double rolls = 0;
    odds_status status =
        coupon_play(job, &state->rows, state->fewest_rolls, &state->game, random, &rolls);
    *tries = odds_tries_for(rolls, state->rolls);
    return status;
}

/* One row, or the first copy of any row, is a single item. */
static odds_model single_item(coupon_state *state) {
    const coupon_rows *rows = &state->rows;
    odds_sum useful = {0};
    for (size_t i = 0; i < rows->groups; i++) {
        odds_sum_add(&useful, rows->group[i].chance * rows->group[i].count);
    }
    state->single = (drop_item){.chance = fmin(odds_sum_value(useful) / rows->total.hi, 1),
                                .miss = rows->nothing.hi / rows->total.hi,
                                .need = rows->most_need,
                                .rolls = state->rolls};
    return drop_model(&state->single);
}

/* Without Cauchy's sum, a rough tail is no quicker than a full one. */
#define SHARED_METHODS                                                                             \
    .moments = moments, .tails = tails, .play = play, .guess = guess, .foresee = foresee
static const odds_methods METHODS = {SHARED_METHODS};
static const odds_methods METHODS_WITH_CAUCHY = {SHARED_METHODS, .rough_tails = rough_tails,
                                                 .rough_error = CAUCHY_MOST_ERROR};

static odds_status prepare(odds_job *job, const coupon_set *set, bool closely, odds_model *model) {
    *model = (odds_model){.methods = &METHODS, .progress_never_hurts = true};
    if (set->rows_to_finish == 0) {
        return ODDS_OK;
    }
    coupon_state *state = odds_alloc(job, 1, sizeof *state);
    odds_status status = state ? coupon_group_rows(job, set, &state->rows) : ODDS_NO_MEMORY;
    if (status != ODDS_OK) {
        return status;
    }
    const coupon_rows *rows = &state->rows;
    state->rolls = set->rolls;
    state->closely = closely;
    state->cauchy = (cauchy_sum){.kind = rows->group,
                                 .kinds = rows->groups,
                                 .total = rows->total.hi,
                                 .is_whole_set = spare_rows(state) == 0};
    state->suits_cauchy = suits_cauchy(rows);
    model->state = state;
    model->methods = state->suits_cauchy ? &METHODS_WITH_CAUCHY : &METHODS;
    if (rows->to_finish > rows->count) {
        model->may_never_finish = true;
        model->worst = INFINITY;
    } else if (rows->count == 1 || (rows->to_finish == 1 && rows->most_need == 1)) {
        *model = single_item(state);
    } else {
        status = coupon_fewest_rolls(job, rows, &state->fewest_rolls);
        model->least = odds_tries_for(state->fewest_rolls, set->rolls);
        model->worst = odds_tries_for(coupon_most_rolls(rows), set->rolls);
    }
    return status;
}

odds_status coupon_prepare(odds_job *job, const coupon_set *set, odds_model *model) {
    return prepare(job, set, false, model);
}

odds_status coupon_prepare_closely(odds_job *job, const coupon_set *set, odds_model *model) {
    return prepare(job, set, true, model);
}

odds_status coupon_rows_finished(odds_job *job, const coupon_set *set, double tries, double *mean) {
    odds_mark mark = odds_take_mark(job);
    coupon_rows rows;
    odds_status status = coupon_group_rows(job, set, &rows);
    odds_sum finished = {0};
    for (size_t i = 0; status == ODDS_OK && i < rows.groups; i++) {
        const odds_kind *group = &rows.group[i];
        drop_item item = {.chance = fmin(group->chance / rows.total.hi, 1),
                          .miss = dd_add_double(rows.total, -group->chance).hi / rows.total.hi,
                          .need = group->need,
                          .rolls = set->rolls};
        status = drop_add_finished(job, item, group->count, tries, &finished);
    }
    odds_release(job, mark);
    *mean = odds_sum_value(finished);
    return status;
}
