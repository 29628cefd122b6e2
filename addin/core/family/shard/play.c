#include "core/family/shard/play.h"

#include <math.h>

static const double WORK_PER_DRAW = 13, WORK_PER_ROW = 1;

/* Below this chance of a row it is quicker to skip a run of empty tries than to draw each one. */
static const double SKIP_BELOW = 0.25;

/* New dice are made once this many draws, and a few for each row, have changed nothing. */
static const double PATIENCE = 64, PATIENCE_PER_ROW = 8;

/* Work is paid for this many draws at a time. */
enum { BATCH = 16 };

typedef struct {
    double tries, tokens;
    double owed;       /* the price of all that is missing */
    double idle_draws; /* duplicates without a refund, since the dice were made */
} purse;

/* Duplicates without a refund count as nothing. With no other row left, `dice->rows` is empty. */
static odds_status make_dice(shard_dice *dice, odds_job *job, const shard_rules *rules,
                             const shard_player *player) {
    double some = 0, nothing = rules->nothing;
    for (size_t i = 0; i < rules->rows; i++) {
        const shard_row *row = &rules->row[i];
        bool is_idle = row->refund == 0 && (player->owned[i] || row->price == 0);
        player->weight[i] = is_idle ? 0 : row->chance;
        *(is_idle ? &nothing : &some) += row->chance;
    }
    *dice = (shard_dice){.skips = some < SKIP_BELOW};
    if (some == 0) {
        return ODDS_OK;
    }
    dice->wait = dice->skips ? odds_wait_for(some, nothing) : dice->wait;
    player->weight[rules->rows] = nothing;
    return odds_alias_build(&dice->rows, job, player->weight, rules->rows + !dice->skips);
}

static double tries_to_earn(const purse *p, double income) {
    return income > 0 ? ceil((p->owed - p->tokens) / income) : INFINITY;
}

static inline void draw(purse *p, const shard_rules *rules, const shard_dice *dice, bool *owned,
                        odds_random *random) {
    bool never_drops = dice->rows.slot == NULL;
    if (dice->skips || never_drops) {
        double empty = never_drops ? INFINITY : odds_random_wait(random, dice->wait) - 1;
        double earned = tries_to_earn(p, rules->income);
        if (never_drops || earned <= empty) {
            *p = (purse){.tries = p->tries + earned};
            return;
        }
        p->tries += empty;
        p->tokens += empty * rules->income;
    }
    p->tries++;
    p->tokens += rules->income;
    size_t i = odds_alias_draw(&dice->rows, random);
    if (i == rules->rows) {
        return;
    }
    if (owned[i]) {
        p->tokens += rules->row[i].refund;
        p->idle_draws += rules->row[i].refund == 0;
    } else {
        p->owed -= rules->row[i].price;
        owned[i] = true;
    }
}

static odds_status set_up(shard_player *player, odds_job *job, const shard_rules *rules) {
    if (!odds_spend(job, WORK_PER_ROW * (double)rules->rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (!player->weight) {
        player->weight = odds_alloc(job, rules->rows + 1, sizeof *player->weight);
    }
    if (!player->owned) {
        player->owned = odds_alloc(job, rules->rows, sizeof *player->owned);
    }
    if (!player->weight || !player->owned) {
        return ODDS_NO_MEMORY;
    }
    for (size_t i = 0; i < rules->rows; i++) {
        player->owned[i] = rules->row[i].owned;
    }
    if (player->total_price > 0) {
        return ODDS_OK;
    }
    odds_status status = make_dice(&player->dice, job, rules, player);
    player->total_price = status == ODDS_OK ? shard_total_price(rules) : 0;
    return status;
}

odds_status shard_play(shard_player *player, odds_job *job, const shard_rules *rules,
                       odds_random *random, double *tries) {
    odds_status status = set_up(player, job, rules);
    odds_mark mark = odds_take_mark(job);
    shard_dice dice = player->dice;
    odds_random stream = *random;
    purse p = {.tokens = rules->held, .owed = player->total_price};
    while (status == ODDS_OK && p.tokens < p.owed) {
        if (p.idle_draws > PATIENCE + PATIENCE_PER_ROW * (double)rules->rows) {
            odds_release(job, mark);
            p.idle_draws = 0;
            status = make_dice(&dice, job, rules, player);
        } else if (odds_spend(job, BATCH * (WORK_PER_DRAW + (dice.skips ? ODDS_WAIT_WORK : 0)))) {
            for (int i = 0; i < BATCH && p.tokens < p.owed; i++) {
                draw(&p, rules, &dice, player->owned, &stream);
            }
        } else {
            status = ODDS_TOO_MUCH_WORK;
        }
    }
    odds_release(job, mark);
    *random = stream;
    *tries = p.tries;
    return status;
}
