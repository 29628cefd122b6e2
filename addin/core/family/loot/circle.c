/* Which rows are in doubt, and how finely and how far to go round the circle. */
#include "core/family/loot/circle.h"

#include "core/dist/poisson.h"
#include "core/numeric/constants.h"
#include "core/numeric/stirling.h"
#include "core/numeric/sum.h"

/* Chances below e^-42, which is 6e-19, are left out. */
static const double RARITY = 42, NEGLIGIBLE = 6e-19;

/* Beyond this the squares of the angles underflow. */
static const double MOST_ROLLS = 1e200;

/* Past this much work for a row, asking COUPON about each count is the quicker way. */
static const double MOST_WORK_PER_ROW = 3e5;

static const double WORK_PER_ROW = 40, WORK_PER_TERM = 4, WORK_PER_BOUND = 15;
static const double WORK_PER_NODE = 25, WORK_PER_NODE_ROW = 12, WORK_PER_NODE_TERM = 1.5,
                    WORK_PER_NODE_ENTRY = 0.7;

static double poisson_exactly(double events, double mean) {
    enum { MOST_BY_PRODUCT = 12 };
    if (events <= MOST_BY_PRODUCT) {
        double term = exp(-mean);
        for (int i = 1; i <= (int)events; i++) {
            term *= mean / i;
        }
        return term;
    }
    odds_dd exponent = deviance(dd_of(events), dd_of(mean), dd_exact_sum(events, -mean));
    exponent = dd_add_double(exponent, stirling_error(events));
    return (1 - exponent.lo) * exp(-exponent.hi) / sqrt(ODDS_TWO_PI * events);
}

static int count_terms(const loot_open_row *row) {
    int terms = 0;
    for (double term = 1; terms * WORK_PER_TERM < MOST_WORK_PER_ROW; terms++) {
        term *= row->fringe_is_finished ? row->mean / (row->edge + terms + 1)
                                        : (row->edge - terms) / row->mean;
        if (term * row->edge_term <= NEGLIGIBLE * row->fringe) {
            break;
        }
    }
    return terms;
}

/* Returns the terms of all the open rows' fringes. */
static double find_open_rows(const loot_group *group, double rolls, double faint,
                             loot_circle *circle, loot_counts *counts) {
    odds_sum other = {group->nothing, 0};
    double terms = 0;
    for (const loot_row *row = group->row; row < group->row + group->rows; row++) {
        loot_open_row open = {.mean = rolls * row->chance};
        odds_tails tails = poisson_tails(row->missing, open.mean);
        open.fringe_is_finished = open.mean < row->missing;
        open.fringe = open.fringe_is_finished ? tails.done : tails.pending;
        if (open.fringe <= faint) {
            counts->finished += !open.fringe_is_finished;
            odds_sum_add(&other, row->chance);
            continue;
        }
        open.edge = open.fringe_is_finished ? row->missing : row->missing - 1;
        open.edge_term = poisson_exactly(open.edge, open.mean);
        terms += open.terms = count_terms(&open);
        group->open[circle->rows++] = open;
    }
    circle->other_rolls = rolls * odds_sum_value(other);
    return terms;
}

/* Whether all the counts together are negligible from this angle on. A fringe's terms only fall, so
 * by Abel's summation they turn to at most the first over the sine of half the angle. */
static bool has_died_away(const loot_circle *circle, double angle) {
    double sine = sin(angle / 2), fall = -2 * sine * sine, bound = exp(fall * circle->other_rolls);
    for (size_t i = 0; i < circle->rows && bound > NEGLIGIBLE; i++) {
        const loot_open_row *row = &circle->row[i];
        bound *= fmin(exp(fall * row->mean) + 2 * fmin(row->fringe, row->edge_term / sine), 1);
    }
    return bound <= NEGLIGIBLE;
}

/* The rule mistakes m rolls for m plus or minus a whole period, which Bernstein's inequality makes
 * negligible. Returns false if more than `most_nodes` would be needed. */
static bool lay_nodes(loot_circle *circle, double rolls, double most_nodes, double *work) {
    enum { FEWEST_NODES = 16 };
    double reach = RARITY / 3 + sqrt(RARITY * RARITY / 9 + 2 * RARITY * rolls);
    double all_nodes = ceil(reach / 2) + 1, nodes = FEWEST_NODES;
    circle->step = ODDS_TWO_PI / (2 * all_nodes - 1);
    while (nodes < fmin(all_nodes, most_nodes) && !has_died_away(circle, nodes * circle->step)) {
        nodes += ODDS_MAX_LANES * ceil(nodes / FEWEST_NODES);
        *work += WORK_PER_BOUND * (double)circle->rows;
    }
    circle->nodes = (int)fmin(nodes, all_nodes);
    return circle->nodes < most_nodes;
}

static bool make_room(loot_group *group, odds_job *job) {
    if (!group->open) {
        group->open = odds_alloc(job, group->rows, sizeof *group->open);
    }
    if (!group->turned) {
        group->turned = odds_alloc(job, group->rows + 1, sizeof(double[2][ODDS_MAX_LANES]));
    }
    return group->open && group->turned;
}

/* Rounding leaves a count that cannot happen a hair either side of 0. */
static void scale_to_one(double *chance, size_t counts) {
    odds_sum sum = {0};
    for (size_t j = 0; j < counts; j++) {
        odds_sum_add(&sum, chance[j] = fmax(chance[j], 0));
    }
    for (size_t j = 0; j < counts; j++) {
        chance[j] /= odds_sum_value(sum);
    }
}

odds_status loot_count_on_circle(loot_group *group, odds_job *job, double rolls, double faint,
                                 loot_counts *counts) {
    *counts = (loot_counts){.chance = counts->chance};
    if (rolls > MOST_ROLLS) {
        return ODDS_OK;
    }
    if (!make_room(group, job)) {
        return ODDS_NO_MEMORY;
    }
    loot_circle circle = {.row = group->open, .table = group->turned};
    double terms = find_open_rows(group, rolls, faint, &circle, counts), rows = (double)circle.rows;
    double work = WORK_PER_ROW * ((double)group->rows + rows) + WORK_PER_TERM * terms;
    double node_work = WORK_PER_NODE + WORK_PER_NODE_ROW * rows + WORK_PER_NODE_TERM * terms;
    counts->open = circle.rows;
    counts->found =
        circle.rows == 0 || lay_nodes(&circle, rolls, MOST_WORK_PER_ROW * rows / node_work, &work);
    if (counts->found) {
        work += circle.nodes * (node_work + WORK_PER_NODE_ENTRY * rows * rows / 2);
    }
    if (!odds_spend(job, work)) {
        return ODDS_TOO_MUCH_WORK;
    }
    counts->chance[0] = 1;
    if (counts->found && circle.rows > 0) {
        ODDS_PICK(job, loot_sum_circle)(&circle, counts->chance);
        scale_to_one(counts->chance, circle.rows + 1);
    }
    return ODDS_OK;
}
