/* SIM. Lone rows and groups never affect each other, so each is played by itself, for as long as it
 * could still matter, and the set is done when enough rows have finished. */
#include "core/family/loot/state.h"

#include "core/family/loot/heap.h"

static const double WORK_PER_ROW = 35, WORK_PER_LEVEL = 8;

typedef struct {
    odds_job *job;
    odds_random *random;
    loot_heap finishes;
} playing;

static bool play_lone_row(playing *p, const loot_row *row) {
    double rolls = row->missing, too_late = heap_latest(&p->finishes);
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
    heap_offer(&p->finishes, rolls);
    return true;
}

static bool play_group(playing *p, const loot_group *group, double *node, double *missing) {
    size_t rows = group->rows;
    odds_tree tree = {node, rows};
    double work = ODDS_WAIT_WORK, useless = group->nothing, rolls = 0;
    for (size_t level = 1; level < rows; level *= 2) {
        work += WORK_PER_LEVEL;
    }
    for (size_t i = 0; i < rows; i++) {
        node[rows + i] = group->row[i].chance;
        missing[i] = group->row[i].missing;
    }
    odds_tree_sum(tree);
    for (size_t left = rows; left > 0; left--) {
        odds_wait wait = odds_wait_for(node[1], useless);
        size_t row;
        do {
            if (!odds_spend(p->job, work)) {
                return false;
            }
            rolls += odds_random_wait(p->random, wait);
            if (rolls >= heap_latest(&p->finishes)) {
                return true;
            }
            row = odds_tree_draw(tree, p->random);
        } while (--missing[row] > 0);
        heap_offer(&p->finishes, rolls);
        useless += node[rows + row];
        odds_tree_remove(tree, row);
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
    *rolls = heap_latest(&p.finishes);
    return !paid ? ODDS_TOO_MUCH_WORK : isinf(*rolls) ? ODDS_OUT_OF_RANGE : ODDS_OK;
}
