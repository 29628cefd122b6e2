/* While useful drops are common, every roll is drawn from an alias table (Walker, 1977). Once they
 * are rare, the wait for the next is drawn at once, and its row from a tree of the unfinished rows'
 * chances. Saved workbooks hold the results, so the order of draws must never change. */
#include "core/family/coupon/play.h"

#include <string.h>

/* A wait costs about as much as one over this many rolls. */
static const double COMMON = 1.0 / 12;

static const double WORK_PER_ROLL = 6, WORK_PER_ROW = 3, WORK_PER_LEVEL = 8;

enum { ROLLS_PAID_AT_ONCE = 16 };

typedef struct {
    double rolls, rows_left;
    double useless; /* the chance of a roll that helps no row */
} progress;

static odds_status set_up(odds_job *job, const coupon_rows *rows, coupon_game *game) {
    size_t count = (size_t)rows->count, row = 0;
    double *numbers = odds_alloc(job, 5 * (count + 1), sizeof *numbers);
    if (!numbers) {
        return ODDS_NO_MEMORY;
    }
    *game = (coupon_game){.chance = numbers,
                          .need = numbers + (count + 1),
                          .missing = numbers + 2 * (count + 1),
                          .tree = numbers + 3 * (count + 1)};
    for (size_t i = 0; i < rows->groups; i++) {
        for (size_t end = row + (size_t)rows->group[i].count; row < end; row++) {
            game->chance[row] = rows->group[i].chance;
            game->need[row] = rows->group[i].need;
        }
    }
    game->chance[count] = rows->nothing.hi;
    odds_status status = odds_alias_build(&game->table, job, game->chance, count + 1);
    game->rows = status == ODDS_OK ? count : 0;
    return status;
}

/* Returns whether that finished the row. */
static bool give(coupon_game *game, size_t row, progress *p) {
    if (--game->missing[row] != 0) {
        return false;
    }
    p->rows_left--;
    p->useless += game->chance[row];
    return true;
}

static bool roll_while_common(odds_job *job, coupon_game *game, odds_random *random, progress *p) {
    for (uint64_t roll = 0; p->rows_left > 0 && p->useless < 1 - COMMON; roll++) {
        if (roll % ROLLS_PAID_AT_ONCE == 0 &&
            !odds_spend(job, ROLLS_PAID_AT_ONCE * WORK_PER_ROLL)) {
            return false;
        }
        p->rolls++;
        give(game, odds_alias_draw(&game->table, random), p);
    }
    return true;
}

static bool wait_while_rare(odds_job *job, coupon_game *game, odds_random *random, progress *p) {
    odds_tree tree = {game->tree, game->rows};
    for (size_t row = 0; row < game->rows; row++) {
        tree.node[game->rows + row] = game->missing[row] > 0 ? game->chance[row] : 0;
    }
    odds_tree_sum(tree);
    double work = 2 * ODDS_WAIT_WORK + WORK_PER_LEVEL * (ilogb((double)game->rows) + 1);
    while (p->rows_left > 0) {
        if (!odds_spend(job, work)) {
            return false;
        }
        p->rolls += odds_random_wait(random, odds_wait_for(game->tree[1], p->useless));
        size_t row = odds_tree_draw(tree, random);
        if (give(game, row, p)) {
            odds_tree_remove(tree, row);
        }
    }
    return true;
}

odds_status coupon_play(odds_job *job, const coupon_rows *rows, double fewest_rolls,
                        coupon_game *game, odds_random *random, double *rolls) {
    odds_status status = game->rows ? ODDS_OK : set_up(job, rows, game);
    if (status != ODDS_OK) {
        return status;
    }
    if (WORK_PER_ROLL * fewest_rolls > job->work_left ||
        !odds_spend(job, WORK_PER_ROW * rows->count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    memcpy(game->missing, game->need, (game->rows + 1) * sizeof *game->missing);
    progress p = {.rows_left = rows->to_finish, .useless = rows->nothing.hi};
    if (!roll_while_common(job, game, random, &p) ||
        (p.rows_left > 0 && !wait_while_rare(job, game, random, &p))) {
        return ODDS_TOO_MUCH_WORK;
    }
    *rolls = p.rolls;
    return isfinite(p.rolls) ? ODDS_OK : ODDS_OUT_OF_RANGE;
}
