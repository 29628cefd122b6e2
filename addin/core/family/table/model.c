/* Chooses the method:
 *
 *     tables that amount to a LOOT set      LOOT's
 *     the units of one item                 the first passage of a sum
 *     many sets of single copies            inclusion-exclusion; if that cancels, a walk or chain
 *     any other                             the chain, whose step adds a try's haul to the counts
 */
#include "core/family/table/table.h"

#include "core/chain/states.h"
#include "core/family/table/as_loot.h"
#include "core/family/table/fold.h"
#include "core/family/table/play.h"
#include "core/family/table/prune.h"
#include "core/family/table/subsets.h"
#include "core/family/table/walk.h"
#include "core/model/first_passage.h"

#include <math.h>

/* With fewer sets, the chain is quick whatever the rates, since it can square its matrix. */
static const double MANY_SUBSETS = 100;

typedef struct {
    table_set set;
    table_kinds kinds;
    table_algebra algebra;
    table_haul try_gives;
    chain_states states;
} collector;

static odds_status step(void *rules, const int64_t *owned, odds_job *job, chain_finder *out) {
    (void)job;
    collector *self = rules;
    table_haul after = table_after(&self->algebra, (table_counts)*owned, self->try_gives);
    for (size_t i = 0; i < after.count; i++) {
        table_counts next = table_settle(&self->kinds, after.at[i].counts);
        chain_go(out, after.at[i].chance, 1,
                 next == self->kinds.done ? CHAIN_DONE : (int64_t[]){(int64_t)next});
    }
    return self->algebra.status;
}

static odds_status prepare_chain(odds_job *job, collector *self, odds_model *model) {
    chain_process process = {1, (int64_t[]){0}, step, self, TABLE_MAX_STATES};
    odds_status status = chain_find_states(&process, job, &self->states);
    return status == ODDS_OK ? chain_prepare(&self->states.chain, job, model) : status;
}

static odds_status prepare_passage(odds_job *job, const collector *self, odds_model *model) {
    odds_pmf gain = {0};
    odds_status status = table_haul_as_pmf(job, self->try_gives, &gain);
    return status == ODDS_OK ? odds_first_passage(job, gain, (double)self->kinds.done, model)
                             : status;
}

static odds_status prepare_by_hauls(void *source, odds_job *job, odds_model *model) {
    collector *self = source;
    table_algebra_start(&self->algebra, job, &self->kinds);
    self->try_gives = table_fold(&self->algebra, &self->set);
    if (self->algebra.status != ODDS_OK) {
        return self->algebra.status;
    }
    bool is_one_item = self->kinds.count == 1 && !self->kinds.kind[0].is_alike;
    return is_one_item ? prepare_passage(job, self, model) : prepare_chain(job, self, model);
}

static odds_status prepare_walk(void *source, odds_job *job, odds_model *model) {
    collector *self = source;
    odds_standby chain = {.prepare = prepare_by_hauls, .source = self};
    return table_prepare_walk(job, &self->set, &self->kinds, chain, model);
}

static odds_status prepare_by_kinds(odds_job *job, const table_set *set, table_goal goal,
                                    odds_model *model) {
    collector *self = odds_alloc(job, 1, sizeof *self);
    odds_status status = self ? table_find_kinds(job, set, goal, &self->kinds) : ODDS_NO_MEMORY;
    if (status != ODDS_OK) {
        return status;
    }
    self->set = *set;
    double subsets = table_count_subsets(&self->kinds), least = 1;
    if (goal.by_hauls || subsets < MANY_SUBSETS || subsets > TABLE_MAX_STATES) {
        return prepare_by_hauls(self, job, model);
    }
    odds_signed_sum sum = {.other = {.prepare = prepare_walk, .source = self}};
    status = table_list_subsets(job, set, &self->kinds, &sum, &least);
    status = status == ODDS_OK ? odds_inclusion_exclusion(job, sum, least, model) : status;
    return status == ODDS_OK ? status : prepare_by_hauls(self, job, model);
}

static odds_status count_items(odds_job *job, const table_set *set, size_t *count) {
    bool *is_seen = odds_alloc(job, set->items, sizeof *is_seen);
    for (size_t r = 0; is_seen && r < set->rows; r++) {
        if (!set->row[r].is_table && !is_seen[set->row[r].entry]) {
            is_seen[set->row[r].entry] = true;
            ++*count;
        }
    }
    odds_free(job, is_seen);
    return is_seen ? ODDS_OK : ODDS_NO_MEMORY;
}

static odds_status choose(odds_job *job, const table_set *set, table_goal goal, odds_model *model) {
    size_t can_drop = 0;
    odds_status status = count_items(job, set, &can_drop);
    *model = (odds_model){.worst = goal.to_finish == 0 ? 0 : INFINITY,
                          .may_never_finish = can_drop < goal.to_finish};
    if (status != ODDS_OK || goal.to_finish == 0 || model->may_never_finish) {
        return status;
    }
    bool is_loot = false;
    status = goal.by_hauls ? ODDS_OK : table_prepare_as_loot(job, set, goal, &is_loot, model);
    if (status == ODDS_OK && !is_loot) {
        status = prepare_by_kinds(job, set, goal, model);
    }
    model->progress_never_hurts = true;
    return status;
}

odds_status table_prepare(odds_job *job, const table_set *set, table_goal goal, odds_model *model) {
    table_set pruned;
    odds_status status = table_prune(job, set, goal.missing, &pruned);
    status = status == ODDS_OK ? choose(job, &pruned, goal, model) : status;
    return status == ODDS_OK ? table_give_play(job, &pruned, goal, model) : status;
}
