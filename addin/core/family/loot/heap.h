/* Keeps the `room` earliest of the times offered: a heap with the latest of them on top. */
#ifndef LOOTODDS_CORE_FAMILY_LOOT_HEAP_H
#define LOOTODDS_CORE_FAMILY_LOOT_HEAP_H

#include <math.h>
#include <stddef.h>

typedef struct {
    double *time;
    size_t room, count;
} loot_heap;

/* The time by which `room` of them have come; INFINITY while fewer have been offered. */
static inline double heap_latest(const loot_heap *heap) {
    return heap->count < heap->room ? INFINITY : heap->time[0];
}

static inline void heap_sink(loot_heap *heap, size_t place, double time) {
    for (size_t child = 2 * place + 1; child < heap->room; child = 2 * place + 1) {
        child += child + 1 < heap->room && heap->time[child + 1] > heap->time[child];
        if (heap->time[child] <= time) {
            break;
        }
        heap->time[place] = heap->time[child];
        place = child;
    }
    heap->time[place] = time;
}

/* The heap fills from its leaves up, so that filling it takes linear time. */
static inline void heap_offer(loot_heap *heap, double time) {
    if (heap->count < heap->room) {
        heap->count++;
        heap_sink(heap, heap->room - heap->count, time);
    } else if (time < heap->time[0]) {
        heap_sink(heap, 0, time);
    }
}

#endif
