/* What the stand-in's tests share. */
#ifndef LOOTODDS_TESTS_STAND_IN_H
#define LOOTODDS_TESTS_STAND_IN_H

#include "sheet/cases.h"
#include "xll/host.h"
#include "xll/watch.h"

enum { THREADS = 8, GRID_ROWS = 1 << 20, USA = 1, CHINA = 86 };

#define ENGLISH MAKELANGID(LANG_ENGLISH, SUBLANG_ENGLISH_US)
#define CHINESE MAKELANGID(LANG_CHINESE, SUBLANG_CHINESE_SIMPLIFIED)
#define PLAIN_EXCEL ((host_setting){.country = USA, .windows = ENGLISH})

extern const host_addin *addin;
extern case_list linux_chinese;

/* Unloads the add-in, and opens it in another host. */
void reopen(host_setting setting);

/* Whether the answer is the row's. If not, it prints both. */
bool gives(const case_row *row, const xloper *answer);

bool formula_gives(const char *formula, const char *expected);

/* The same, when `value` takes the place of one argument. */
bool gives_with(const char *formula, size_t place, xloper value, const char *expected);

/* Runs `work` on THREADS threads at once, each with a pointer to its number as a size_t. */
void in_threads(LPTHREAD_START_ROUTINE work);

#define RUN(test) run(#test, test)
void run(const char *name, void (*test)(void));

/* A column of GRID_ROWS blanks, for free(). */
xloper *new_whole_column(void);

void test_large_calls(void);
void test_life(void);
void test_repeats(void);

#endif
