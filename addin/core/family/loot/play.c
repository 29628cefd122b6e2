/* SIM. Lone rows and groups never affect each other, so each is played by itself, for as long as it
 * could still matter, and the set is done when enough rows have finished. */
#include "core/family/loot/state.h"

#include "core/family/loot/earliest.h"

static const double WORK_PER_ROW = 35, WORK_PER_LEVEL = 8;

typedef struct {
    odds_job *job;
    odds_random *random;
    loot_earliest finishes;
} playing;

static bool play_lone_row(playing *p, const loot_row *row) {
    double rolls = row->missing, too_late = earliest_last(&p->finishes);
    if (row->miss > 0 && rolls < too_late) {
        if (isinf(too_late) && row->missing * ODDS_WAIT_WORK > p->job->work_left) {
            return false;
        }
        odds_wait wait = odds_wait_for(row->chance, row->miss);
        rolls = 0;
        for (int64_t copy = 0; copy < (int64_t)row->missing && rolls < too_late; copy++) {
            if (!odds_spend(p->job, ODDS_WAIT_WORK)) {
                return false;
            }
            rolls += odds_random_wait(p->random, wait);
        }
    }
    earliest_offer(&p->finishes, rolls);
    return true;
}

/* The chances of a group's unfinished rows, as a tree in which node i is the sum of nodes 2i and
 * 2i + 1 and the rows are the nodes from `rows` on. Sums are redone rather than subtracted from, so
 * that a rare row outlives a common one with its chance intact. */
static void sum_node(double *tree, size_t node) {
    tree[node] = tree[2 * node] + tree[2 * node + 1];
}

static size_t draw_row(const double *tree, size_t rows, odds_random *random) {
    double spot = odds_random_unit(random) * tree[1];
    size_t node = 1;
    while (node < rows) {
        node *= 2;
        if (spot >= tree[node] && tree[node + 1] > 0) {
            spot -= tree[node++];
        }
    }
    return node - rows;
}

static bool play_group(playing *p, const loot_group *group, double *tree, double *missing) {
    size_t rows = group->rows;
    double work = ODDS_WAIT_WORK, useless = group->nothing, rolls = 0;
    for (size_t level = 1; level < rows; level *= 2) {
        work += WORK_PER_LEVEL;
    }
    for (size_t i = 0; i < rows; i++) {
        tree[rows + i] = group->row[i].chance;
        missing[i] = group->row[i].missing;
    }
    for (size_t node = rows - 1; node > 0; node--) {
        sum_node(tree, node);
    }
    for (size_t left = rows; left > 0; left--) {
        odds_wait wait = odds_wait_for(tree[1], useless);
        size_t row;
        do {
            if (!odds_spend(p->job, work)) {
                return false;
            }
            rolls += odds_random_wait(p->random, wait);
            if (rolls >= earliest_last(&p->finishes)) {
                return true;
            }
            row = draw_row(tree, rows, p->random);
        } while (--missing[row] > 0);
        earliest_offer(&p->finishes, rolls);
        useless += tree[rows + row];
        tree[rows + row] = 0;
        for (size_t node = (rows + row) / 2; node > 0; node /= 2) {
            sum_node(tree, node);
        }
    }
    return true;
}

odds_status loot_play(loot_state *state, odds_job *job, odds_random *random, double *rolls) {
    playing p = {job, random, {.time = state->done, .room = state->rows_to_finish}};
    bool paid = odds_spend(job, WORK_PER_ROW * (double)state->rows);
    for (size_t i = 0; i < state->lone_rows && paid; i++) {
        paid = play_lone_row(&p, &state->row[i]);
    }
    for (size_t g = 0; g < state->groups && paid; g++) {
        paid = play_group(&p, &state->group[g], state->table, state->pending);
    }
    *rolls = earliest_last(&p.finishes);
    return !paid ? ODDS_TOO_MUCH_WORK : isinf(*rolls) ? ODDS_OUT_OF_RANGE : ODDS_OK;
}
