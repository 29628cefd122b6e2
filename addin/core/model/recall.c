/* A hash table with linear probing. It starts afresh for other rules, or once it is full. */
#include "core/model/recall.h"

#include <string.h>

enum { FEWEST_SLOTS = 16, MOST_SLOTS = 1 << 16, MOST_WEIGHTS = 1 << 21 };

typedef struct {
    double at;
    int64_t first;
    uint32_t count, place; /* of its weights; a count of 0 is an empty slot */
} slot;

struct odds_answers {
    slot *slot;
    double *weight;
    size_t slots, answers, weights, room, bytes;
    unsigned char rules[];
};

static slot *slot_for(slot *table, size_t slots, double at) {
    uint64_t bits;
    memcpy(&bits, &at, sizeof bits);
    size_t i = (size_t)((bits ^ bits >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 40) & (slots - 1);
    while (table[i].count > 0 && table[i].at != at) {
        i = (i + 1) & (slots - 1);
    }
    return &table[i];
}

bool odds_recall(odds_job *job, const odds_question *question, odds_pmf *answer) {
    odds_answers *kept = job->kept;
    if (kept && (kept->bytes != question->bytes ||
                 memcmp(kept->rules, question->rules, question->bytes) != 0 ||
                 2 * kept->answers >= MOST_SLOTS || kept->weights > MOST_WEIGHTS)) {
        odds_free(job, kept->slot);
        odds_free(job, kept->weight);
        odds_free(job, kept);
        kept = job->kept = NULL;
    }
    if (!kept || kept->answers == 0) {
        return false;
    }
    const slot *found = slot_for(kept->slot, kept->slots, question->at);
    *answer = (odds_pmf){kept->weight + found->place, found->first, found->count, 0};
    return found->count > 0 && odds_spend(job, 30 + (double)question->bytes / 32 + found->count);
}

static bool make_room(odds_job *job, odds_answers *kept, size_t weights) {
    if (kept->weights + weights > kept->room) {
        size_t room = 2 * kept->room + 4 * weights;
        double *weight = odds_keep(odds_resize(job, kept->weight, room, sizeof *weight));
        if (!weight) {
            return false;
        }
        kept->weight = weight;
        kept->room = room;
    }
    if (2 * kept->answers >= kept->slots) {
        size_t slots = kept->slots ? 4 * kept->slots : FEWEST_SLOTS;
        slot *table = odds_keep(odds_alloc(job, slots, sizeof *table));
        if (!table) {
            return false;
        }
        for (size_t i = 0; i < kept->slots; i++) {
            if (kept->slot[i].count > 0) {
                *slot_for(table, slots, kept->slot[i].at) = kept->slot[i];
            }
        }
        odds_free(job, kept->slot);
        kept->slot = table;
        kept->slots = slots;
    }
    return true;
}

void odds_remember(odds_job *job, const odds_question *question, const odds_pmf *answer) {
    if (!job->kept &&
        (job->kept = odds_keep(odds_alloc(job, 1, sizeof(odds_answers) + question->bytes)))) {
        memcpy(job->kept->rules, question->rules, job->kept->bytes = question->bytes);
    }
    odds_answers *kept = job->kept;
    size_t count = (size_t)answer->count;
    if (kept && count > 0 && make_room(job, kept, count)) {
        *slot_for(kept->slot, kept->slots, question->at) =
            (slot){question->at, answer->first, (uint32_t)count, (uint32_t)kept->weights};
        memcpy(kept->weight + kept->weights, answer->weight, count * sizeof *answer->weight);
        kept->weights += count;
        kept->answers++;
    }
}
