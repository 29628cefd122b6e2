#include "core/family/table/play.h"

#include <math.h>
#include <string.h>

static const double WORK_PER_ROLL = 14, WORK_PER_ITEM = 0.5;

/* A table that is being rolled. */
typedef struct {
    size_t table, roll;
    double times; /* still to go, with this one */
} frame;

/* The methods come first, so that the model's pointer to them also finds the rest. */
typedef struct {
    odds_methods methods;
    table_set set;
    table_goal goal;

    odds_alias *dice; /* by roll, built for the first play; the last face is "nothing" */
    frame *stack;
    double *missing;
} player;

static odds_status build_dice(player *self, odds_job *job) {
    const table_set *set = &self->set;
    odds_alias *dice = odds_alloc(job, set->rolls, sizeof *dice);
    double *weight = odds_alloc(job, set->rows + 1, sizeof *weight);
    self->stack = odds_alloc(job, set->tables, sizeof *self->stack);
    self->missing = odds_alloc(job, set->items, sizeof *self->missing);
    odds_status status = dice && weight && self->stack && self->missing ? ODDS_OK : ODDS_NO_MEMORY;
    for (size_t i = 0; i < set->rolls && status == ODDS_OK; i++) {
        size_t faces = 0;
        for (size_t r = set->roll[i].first; r < set->roll[i].end; r++) {
            weight[faces++] = set->row[r].chance;
        }
        weight[faces++] = set->roll[i].nothing;
        status = odds_alias_build(&dice[i], job, weight, faces);
    }
    odds_free(job, weight);
    self->dice = status == ODDS_OK ? dice : NULL;
    return status;
}

static double draw_count(const table_row *row, odds_random *random) {
    if (row->min == row->max) {
        return row->min;
    }
    return row->min + (double)(int64_t)(odds_random_unit(random) * (row->max - row->min + 1));
}

/* Makes the next roll of the innermost table, and returns the new depth. */
static size_t roll_once(player *self, size_t depth, odds_random *random, size_t *to_finish) {
    const table_set *set = &self->set;
    frame *top = &self->stack[depth - 1];
    const table_roll *roll = &set->roll[top->roll];
    size_t r = roll->first + odds_alias_draw(&self->dice[top->roll], random);
    if (++top->roll == set->first_roll[top->table + 1]) {
        top->roll = set->first_roll[top->table];
        depth -= --top->times == 0;
    }
    double count = r < roll->end ? draw_count(&set->row[r], random) : 0;
    if (count == 0) {
        return depth;
    }
    size_t entry = set->row[r].entry;
    if (set->row[r].is_table) {
        self->stack[depth++] = (frame){entry, set->first_roll[entry], count};
    } else if (self->missing[entry] > 0) {
        self->missing[entry] -= count;
        *to_finish -= self->missing[entry] <= 0;
    }
    return depth;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    player *self = (player *)model->methods;
    const table_set *set = &self->set;
    *tries = self->goal.to_finish == 0 ? 0 : INFINITY;
    if (self->goal.to_finish == 0 || model->may_never_finish) {
        return ODDS_OK;
    }
    odds_status status = self->dice ? ODDS_OK : build_dice(self, job);
    if (status != ODDS_OK || !odds_spend(job, WORK_PER_ITEM * (double)set->items)) {
        return status != ODDS_OK ? status : ODDS_TOO_MUCH_WORK;
    }
    memcpy(self->missing, self->goal.missing, set->items * sizeof *self->missing);
    size_t root = set->tables - 1, to_finish = self->goal.to_finish, depth = 0;
    double made = 0;
    while (to_finish > 0) {
        if (!odds_spend(job, WORK_PER_ROLL)) {
            return ODDS_TOO_MUCH_WORK;
        }
        if (depth == 0) {
            self->stack[depth++] = (frame){root, set->first_roll[root], 1};
            made++;
        }
        depth = roll_once(self, depth, random, &to_finish);
    }
    *tries = made;
    return ODDS_OK;
}

odds_status table_give_play(odds_job *job, const table_set *set, table_goal goal,
                            odds_model *model) {
    player *self = odds_alloc(job, 1, sizeof *self);
    if (!self) {
        return ODDS_NO_MEMORY;
    }
    *self = (player){.set = *set, .goal = goal};
    if (model->methods) {
        self->methods = *model->methods;
    }
    self->methods.play = play;
    model->methods = &self->methods;
    return ODDS_OK;
}
