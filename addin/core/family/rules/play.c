#include "core/family/rules/play.h"

#include <string.h>

static const double WORK_PER_TRY = 8, WORK_PER_ROLL = 8;

/* A roll with one outcome draws no number. */
static size_t draw_row(const rules_referee *referee, odds_random *random) {
    const rules_outcome *outcome = referee->outcome, *last = outcome + referee->outcomes - 1;
    double spot = outcome < last ? odds_random_unit(random) : 0;
    for (; outcome < last && spot >= outcome->chance; outcome++) {
        spot -= outcome->chance;
    }
    return outcome->row;
}

typedef struct {
    double *now, *spare;
} counters;

static bool make_rolls(rules_referee *referee, counters *held, odds_random *random) {
    for (size_t roll = 0; roll < referee->table->rolls; roll++) {
        if (!rules_weigh_roll(referee, roll, held->now)) {
            return false;
        }
        size_t row = draw_row(referee, random);
        if (row != RULES_NO_ROW) {
            if (!rules_carry_out(referee, row, held->now, held->spare)) {
                return false;
            }
            *held = (counters){held->spare, held->now};
        }
    }
    return true;
}

odds_status rules_play(rules_referee *referee, double *scratch, odds_job *job, odds_random *random,
                       double *paid) {
    const rules_table *table = referee->table;
    double work = WORK_PER_TRY + WORK_PER_ROLL * (double)table->rolls;
    counters held = {scratch, scratch + table->counters};
    memcpy(scratch, table->start, table->counters * sizeof *scratch);
    referee->scope.fault.kind = FAULT_NONE;
    *paid = 0;
    bool goes_on = true;
    odds_status status = ODDS_OK;
    while (goes_on && status == ODDS_OK) {
        bool is_done = false;
        double cost = 0;
        goes_on = rules_test_done(referee, held.now, &is_done) && !is_done &&
                  rules_find_cost(referee, held.now, &cost) && make_rolls(referee, &held, random);
        *paid += cost;
        status = rules_settle(referee, job, work);
    }
    return status;
}
