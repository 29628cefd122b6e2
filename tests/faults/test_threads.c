/* Every example from eight threads at once, as Excel calls. Run under ThreadSanitizer. */
#define _POSIX_C_SOURCE 200809L

#include "sheet/all_cases.h"
#include "sheet/formula/evaluate.h"
#include "support/check.h"

#include <pthread.h>
#include <string.h>

enum { THREADS = 8 };

typedef struct {
    pthread_t thread;
    const case_list *list;
    sheet_options options;
    size_t first, passed;
} worker;

static void *run_all(void *argument) {
    worker *self = argument;
    for (size_t i = 0; i < self->list->count; i++) {
        const case_row *row = &self->list->rows[(self->first + i) % self->list->count];
        formula_answer answer;
        formula_evaluate(row->formula, strlen(row->formula), &self->options, &answer);
        self->passed += case_matches(row->formula, &answer.result, row->expected);
        formula_answer_free(&answer);
    }
    return NULL;
}

static void threads_share_nothing(void) {
    const case_list *list = all_examples();
    worker workers[THREADS];
    size_t started = 0;
    for (; started < THREADS; started++) {
        /* In pairs, so that two threads meet in each function's first call. */
        workers[started] = (worker){.list = list,
                                    .options.portable = !check_job->avx2,
                                    .first = started / 2 * 2 * list->count / THREADS};
        if (!CHECK(pthread_create(&workers[started].thread, NULL, run_all, &workers[started]) ==
                   0)) {
            break;
        }
    }
    while (started-- > 0) {
        pthread_join(workers[started].thread, NULL);
        CHECK(workers[started].passed == list->count);
    }
}

TEST_MAIN(TEST(threads_share_nothing))
