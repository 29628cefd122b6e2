/* PITYRATE. The gaps between hits are independent of wins and losses, so the overall rate is the
 * share of hits that win over the mean gap. */
#include "core/family/pity/wins.h"

static const double WORK_PER_ENTRY = 1.5;

/* Hits are counted in this unit, so that 1e320 of them to a win do not overflow. */
static const double HIT = 0x1p-256;

/* A journey from one stop to the next that has not been removed, and what it takes on average. */
typedef struct {
    double *to; /* by stop; the last is never winning again */
    double wins, hits;
    double share; /* of hits that win, where the stop stands for a closed class */
} journey;

/* The mean gap is (the listed survivals) + S / q. Multiplied through by q, it cannot overflow. */
static double hits_per_pull(const pity_banner *banner) {
    odds_sum listed = {0};
    for (size_t age = 0; age + 1 < banner->ages; age++) {
        odds_sum_add(&listed, banner->survive[age]);
    }
    double last = pity_last_rate(banner);
    return last == 0 ? 0
                     : last / (last * odds_sum_value(listed) + banner->survive[banner->ages - 1]);
}

static journey journey_of(const pity_law *row, size_t width, double *to) {
    journey made = {.to = to, .wins = HIT};
    for (size_t stop = 0; stop < width; stop++) {
        pity_part part = row[stop].part[0];
        to[stop] = part.chance;
        made.hits += part.chance * part.mean;
    }
    return made;
}

/* Removes a stop by routing its visitors on (Grassmann, Taksar and Heyman: the chance of leaving
 * is a sum, never a difference). A stop that cannot be left stands for its closed class, and stays
 * a destination. */
static odds_status remove_stop(journey *from, size_t width, size_t stop, odds_job *job) {
    journey *gone = &from[stop];
    double leave = gone->to[stop] = 0;
    for (size_t next = 0; next < width; next++) {
        leave += gone->to[next];
    }
    if (leave == 0) {
        gone->share = gone->wins / gone->hits;
        return ODDS_OK;
    }
    for (size_t next = 0; next < width; next++) {
        gone->to[next] /= leave;
    }
    for (journey *visitor = gone + 1; visitor < from + width; visitor++) {
        double chance = visitor->to[stop];
        if (chance == 0) {
            continue;
        }
        if (!odds_spend(job, WORK_PER_ENTRY * (double)width)) {
            return ODDS_TOO_MUCH_WORK;
        }
        visitor->to[stop] = 0;
        visitor->wins += gone->wins / leave * chance;
        visitor->hits += gone->hits / leave * chance;
        for (size_t next = 0; next < width; next++) {
            visitor->to[next] += chance * gone->to[next];
        }
    }
    return ODDS_OK;
}

/* On a banner where every pull hits, pulls count hits. The last journey is the one from the start:
 * once every stop is removed, it leads to closed classes alone. */
static odds_status share_of_hits_won(const pity_banner *banner, odds_job *job, double *share) {
    static const double SURE = 1, NONE = 0;
    double no_misses = 1;
    pity_banner by_hits = {.rate = &SURE,
                           .miss = &NONE,
                           .ages = 1,
                           .survive = &no_misses,
                           .state = banner->state,
                           .states = banner->states};
    pity_wins wins;
    odds_status status = pity_wins_start(&wins, &by_hits, job, 1, HIT);
    const pity_law *matrix = status == ODDS_OK ? pity_wins_matrix(&wins) : NULL;
    if (!matrix) {
        return status == ODDS_OK ? wins.algebra.status : status;
    }
    size_t width = wins.width, stops = width - 1;
    journey *from = odds_alloc(job, width, sizeof *from);
    double *chances = odds_alloc(job, width * width, sizeof *chances);
    if (!from || !chances) {
        return ODDS_NO_MEMORY;
    }
    for (size_t i = 0; i < width; i++) {
        from[i] =
            journey_of(i < stops ? matrix + i * width : wins.first, width, chances + i * width);
    }
    *share = 0;
    for (size_t stop = 0; stop < stops && status == ODDS_OK; stop++) {
        status = remove_stop(from, width, stop, job);
    }
    for (size_t stop = 0; stop < stops; stop++) {
        *share += from[stops].to[stop] * from[stop].share;
    }
    return status == ODDS_OK && !(*share <= 2) ? ODDS_OUT_OF_RANGE : status;
}

odds_status pity_overall_rate(const pity_rules *rules, odds_job *job, double *rate) {
    odds_mark mark = odds_take_mark(job);
    pity_banner banner;
    double share = 0;
    odds_status status = pity_banner_build(&banner, rules, job);
    if (status == ODDS_OK) {
        status = share_of_hits_won(&banner, job, &share);
        *rate = (share < 1 ? share : 1) * hits_per_pull(&banner);
    }
    odds_release(job, mark);
    return status;
}
