#include "core/base/job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Blocks are listed from newest to oldest; the items follow the header. */
struct odds_block {
    _Alignas(max_align_t) odds_block *older;
    odds_block *newer;
    size_t bytes;
    uint64_t serial;
    bool is_kept;
};

/* Getting and zeroing memory is work too, or a what-if table could repeat it without bound. */
static const double WORK_PER_BLOCK = 30, WORK_PER_BYTE = 0.1;

static bool has_avx2(void) {
#ifdef ODDS_HAS_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    return false;
#endif
}

void odds_job_start(odds_job *job) {
    *job = (odds_job){
        .work_left = ODDS_WORK_LIMIT, .work_to_poll = ODDS_WORK_PER_POLL, .avx2 = has_avx2()};
}

/* A stopped job stays due for a poll, so that each later odds_spend comes here. */
bool odds_poll(odds_job *job) {
    if (!job->was_stopped) {
        job->work_polled += ODDS_WORK_PER_POLL - job->work_to_poll;
        job->was_stopped = job->should_stop && job->should_stop(job->work_polled);
    }
    job->work_to_poll = job->was_stopped ? -INFINITY : ODDS_WORK_PER_POLL;
    return !job->was_stopped;
}

void odds_job_end(odds_job *job) {
    while (job->newest) {
        odds_free(job, job->newest + 1);
    }
    job->kept = NULL;
}

/* Points the block's neighbours at it. */
static void link_block(odds_job *job, odds_block *block) {
    if (block->older) {
        block->older->newer = block;
    }
    if (block->newer) {
        block->newer->older = block;
    } else {
        job->newest = block;
    }
}

void *odds_resize(odds_job *job, void *items, size_t count, size_t size) {
    odds_block *old = items ? (odds_block *)items - 1 : NULL;
    size_t had = old ? old->bytes : 0;
    size_t room = ODDS_MEMORY_LIMIT - (job->bytes_held - had);
    if ((double)count * (double)size > (double)room) {
        return NULL;
    }
    size_t bytes = count * size;
    odds_block *block = realloc(old, sizeof *block + bytes);
    if (!block) {
        return NULL;
    }
    if (!items) {
        *block = (odds_block){.older = job->newest, .serial = job->blocks_made++};
    }
    link_block(job, block);
    block->bytes = bytes;
    if (bytes > had) {
        memset((char *)(block + 1) + had, 0, bytes - had);
        job->work_left -= WORK_PER_BLOCK + WORK_PER_BYTE * (double)(bytes - had);
    }
    job->bytes_held = job->bytes_held - had + bytes;
    if (job->bytes_held > job->bytes_peak) {
        job->bytes_peak = job->bytes_held;
    }
    return block + 1;
}

void *odds_alloc(odds_job *job, size_t count, size_t size) {
    return odds_resize(job, NULL, count, size);
}

void odds_free(odds_job *job, void *items) {
    if (!items) {
        return;
    }
    odds_block *block = (odds_block *)items - 1;
    if (block->older) {
        block->older->newer = block->newer;
    }
    if (block == job->newest) {
        job->newest = block->older;
    } else {
        block->newer->older = block->older;
    }
    job->bytes_held -= block->bytes;
    free(block);
}

void *odds_keep(void *items) {
    if (items) {
        ((odds_block *)items - 1)->is_kept = true;
    }
    return items;
}

void odds_release(odds_job *job, odds_mark mark) {
    for (odds_block *block = job->newest, *older; block && block->serial >= mark; block = older) {
        older = block->older;
        odds_free(job, block->is_kept ? NULL : block + 1);
    }
}
