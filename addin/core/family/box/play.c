#include "core/family/box/play.h"

#include <math.h>

static const double WORK_PER_DRAW = 15, WORK_PER_ROW = 2;

/* The row that draw number `draw` takes, or `rows` if there is none. */
static size_t pick_row(const box_rules *rules, const double *left, double draw,
                       odds_random *random) {
    double all = 0;
    for (size_t i = 0; i < rules->rows; i++) {
        all += rules->row[i].earliest <= draw ? rules->row[i].weight * left[i] : 0;
    }
    double spot = odds_random_unit(random) * all;
    size_t picked = rules->rows;
    for (size_t i = 0; i < rules->rows && spot >= 0; i++) {
        double weight = rules->row[i].earliest <= draw ? rules->row[i].weight * left[i] : 0;
        picked = weight > 0 ? i : picked;
        spot -= weight;
    }
    return picked;
}

odds_status box_play(const box_rules *rules, double *left, odds_job *job, odds_random *random,
                     double *paid) {
    for (size_t i = 0; i < rules->rows; i++) {
        left[i] = rules->row[i].stock;
    }
    *paid = 0;
    for (size_t draws = 0, finished = 0; finished < rules->rows_to_finish; draws++) {
        if (!odds_spend(job, WORK_PER_DRAW + WORK_PER_ROW * (double)rules->rows)) {
            return ODDS_TOO_MUCH_WORK;
        }
        size_t i = pick_row(rules, left, (double)draws + 1, random);
        if (i == rules->rows) {
            *paid = INFINITY;
            break;
        }
        *paid += box_cost_after(rules, (double)draws);
        finished += rules->row[i].stock - --left[i] == rules->row[i].need;
    }
    return ODDS_OK;
}
