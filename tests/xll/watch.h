/* Looking into the shipped add-in from outside: it has no hooks for tests. */
#ifndef LOOTODDS_TESTS_WATCH_H
#define LOOTODDS_TESTS_WATCH_H

#include <stdbool.h>
#include <windows.h>

typedef void any_function(void);

/* Puts `replacement` in the module's table of imports. False if it imports no such name. */
bool watch_import(HMODULE module, const char *name, any_function *replacement);

/* Counts the module's calls of malloc, calloc, realloc and free, until watch_stop. */
void watch_allocations(HMODULE module);
void watch_stop(HMODULE module);
long watch_blocks_held(void);
long watch_allocations_made(void);

/* Refuses the allocation after `granted` more. A negative count refuses none. */
void watch_refuse_after(long granted);

/* Leaves the module about this much memory, until watch_lift_limit. A 32-bit process really runs
 * out, as the rest of its address space is taken. In a 64-bit one, allocations are refused. */
void watch_limit_memory(size_t bytes);
void watch_lift_limit(void);

/* Steps through `work`, and says whether the module ran a fused multiply-add. */
bool watch_for_fma(HMODULE module, void (*work)(void));

#endif
