/* One calculation's status codes, allowance of work and memory. Nothing is shared between jobs. */
#ifndef LOOTODDS_CORE_BASE_JOB_H
#define LOOTODDS_CORE_BASE_JOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    ODDS_OK,
    ODDS_NEVER,           /* the player may never be done */
    ODDS_UNREACHABLE,     /* no answer reaches the chance or the target asked for */
    ODDS_NO_WORST_CASE,   /* a chance of 1 was asked of rules that promise nothing */
    ODDS_OUT_OF_RANGE,    /* the answer is past what a cell can hold */
    ODDS_FRACTIONAL_COST, /* the distribution needs whole costs */
    ODDS_NO_CONVERGENCE,  /* the method could not reach the promised accuracy */
    ODDS_TOO_MUCH_WORK,   /* past the limit of work */
    ODDS_NO_MEMORY        /* past the limit of memory, or the system has none */
} odds_status;

/* 2^53: every whole number up to here is a double. Counts are held in doubles throughout. */
#define ODDS_MAX_COUNT 9007199254740992.0

/* Work is counted, never timed, so that every machine gives the same answer. A unit is about a
 * nanosecond on a 3 GHz processor with AVX2; the portable path is charged the same. The fuzzers'
 * build lowers the limit, so that they meet it often and uncounted work shows as a time-out. */
#ifndef ODDS_WORK_LIMIT
#define ODDS_WORK_LIMIT 4e9
#endif
#define ODDS_MEMORY_LIMIT ((size_t)240 << 20)

/* A host's way to stop a job. It is asked once in ODDS_WORK_PER_POLL, and is told the work that
 * odds_spend has granted, with that which is about to start. After true, no more is granted. */
typedef bool odds_stop_hook(double work);
#define ODDS_WORK_PER_POLL 2e7

typedef struct odds_block odds_block;
typedef struct odds_answers odds_answers;

typedef struct {
    double work_left;
    double work_to_poll, work_polled;
    odds_stop_hook *should_stop; /* or NULL */
    bool was_stopped;            /* then nothing that the job found may be used */
    size_t bytes_held, bytes_peak;
    uint64_t blocks_made;
    odds_block *newest;
    odds_answers *kept; /* see model/recall.h */
    bool avx2;          /* take the AVX2 and FMA kernels; clear it to take the portable ones */
    bool is_searching; /* for INV, whose margin makes a chance's last digits not worth their cost */

    /* For PROB, which shows `done` alone: a tiny `pending` need not keep its digits. Nor for INV.
     */
    bool ignores_far_tail;

    /* The most tries that a table of PROBs will ask of each model, or 0: a hint for planning. */
    double furthest_tries;
    double questions; /* how many cells of a table share each model, or 0: another hint */
} odds_job;

/* A job with the full allowance, on the quickest path that this processor has. */
void odds_job_start(odds_job *job);

/* Frees all that the job still holds, so that a failing path needs no clean-up of its own. */
void odds_job_end(odds_job *job);

/* Asks the hook now: for odds_spend, and for a long loop that is paid for. False if stopped. */
bool odds_poll(odds_job *job);

/* Call before a costly loop. False, with nothing spent, if that much is not left or the job is
 * stopped. A job cannot stop inside the loop, so a long one spends as it goes. */
static inline bool odds_spend(odds_job *job, double work) {
    if (!(work <= job->work_left)) {
        return false;
    }
    job->work_to_poll -= work;
    if (job->work_to_poll < 0 && !odds_poll(job)) {
        return false;
    }
    job->work_left -= work;
    return true;
}

/* Runs a method on part of the allowance: until odds_end_loan, the job has only the work lent. */
typedef struct {
    double lent, held_back;
} odds_loan;

/* Lends just `work`. If that is more than is left, the job may end the loan in debt. */
static inline odds_loan odds_lend_on_credit(odds_job *job, double work) {
    odds_loan loan = {work, job->work_left - work};
    job->work_left = work;
    return loan;
}

/* Lends `work`, or all that is left if that is less. */
static inline odds_loan odds_lend(odds_job *job, double work) {
    return odds_lend_on_credit(job, work < job->work_left ? work : job->work_left);
}

/* Returns the work that was spent from the loan. */
static inline double odds_end_loan(odds_job *job, odds_loan loan) {
    double spent = loan.lent - job->work_left;
    job->work_left += loan.held_back;
    return spent;
}

/* `count` zeroed items, aligned as malloc aligns; NULL means ODDS_NO_MEMORY. */
void *odds_alloc(odds_job *job, size_t count, size_t size);

/* As realloc, with any new items zeroed. `items` may be NULL, and stays valid on failure. */
void *odds_resize(odds_job *job, void *items, size_t count, size_t size);

/* Gives scratch memory back before the job ends. NULL is allowed. */
void odds_free(odds_job *job, void *items);

/* odds_release frees everything first allocated since the mark was taken. */
typedef uint64_t odds_mark;
static inline odds_mark odds_take_mark(const odds_job *job) {
    return job->blocks_made;
}
void odds_release(odds_job *job, odds_mark mark);

/* Makes odds_release pass over these items, which may be NULL, and returns them. */
void *odds_keep(void *items);

#endif
