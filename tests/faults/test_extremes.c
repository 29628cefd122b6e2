/* Each function's example with extreme values put into it, in a process whose memory and time are
 * capped. The quick run is a seeded slice; LOOTODDS_SWEEP lengthens it. */
#define _POSIX_C_SOURCE 200809L

#include "fuzz/laws.h"
#include "sheet/formula/evaluate.h"
#include "support/check.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The promised 256 MB, and this program's own few. */
static const rlim_t MEMORY_CAP = (rlim_t)288 << 20;

/* Of processor time for one call: a guard against hangs, several times the slowest true answer. */
enum { SECONDS_CAP = 60 };

/* A round ends once its calls have done this much counted work. */
static const double WORK_PER_ROUND = 3e9;
enum { CALLS_PER_ROUND = 2000, LONGEST_TEXT = 30000 };

typedef enum { AS_FIRST, AS_LAST, AS_ALL, AS_COUNTING } placing;

/* An argument with some of its cells replaced, or repeated to a vast size. */
typedef struct {
    sheet_value original;
    sheet_cell extreme;
    placing where;
} variation;

static sheet_cell read_varied(const sheet_value *range, size_t row, size_t column) {
    const variation *v = range->source;
    size_t index = row * range->columns + column, last = range->rows * range->columns - 1;
    if (v->where == AS_COUNTING) {
        return sheet_number((double)index + 1);
    }
    if (v->where == AS_ALL || index == (v->where == AS_FIRST ? 0 : last)) {
        return v->extreme;
    }
    return sheet_cell_at(&v->original, row % v->original.rows, column % v->original.columns);
}

static sheet_cell extreme_cell(void) {
    static const double numbers[] = {1e-320, 1e-300, 1e-12, 1 - 1e-16, 0,       1,     1000, 99991,
                                     1e6,    1e9,    1e15,  0x1p53,    1e9 + 7, 1e300, -1};
    static uint16_t text[LONGEST_TEXT];
    int choice = check_between(0, COUNT(numbers));
    if (choice < (int)COUNT(numbers)) {
        return sheet_number(numbers[choice]);
    }
    const uint16_t *pattern = check_between(0, 1) ? u"1:5|" : u"0123";
    for (size_t i = 0; i < LONGEST_TEXT; i++) {
        text[i] = pattern[i % 4];
    }
    return sheet_text(text, LONGEST_TEXT);
}

static void vary(sheet_value *argument, variation *v) {
    static const size_t shapes[][2] = {{100000, 16000}, {1 << 20, 1}, {1, 16000}, {2000, 2000}};
    *v = (variation){*argument, extreme_cell(), (placing)check_between(AS_FIRST, AS_ALL)};
    if (check_between(0, 15) == 0) {
        const size_t *shape = shapes[check_between(0, COUNT(shapes) - 1)];
        v->where = (placing)check_between(AS_FIRST, AS_COUNTING);
        *argument = (sheet_value){.rows = shape[0], .columns = shape[1]};
    } else if (!argument->read) {
        argument->cell = v->extreme;
        return;
    }
    argument->read = read_varied;
    argument->source = v;
}

typedef struct {
    formula_tree tree;
    formula_answer inner[SHEET_XLL_VALUES];
    law_call call;
} example;

static const formula_term *find_call(const formula_term *term, const sheet_function *function) {
    const formula_term *found = NULL;
    for (; term && !found; term = term->next) {
        bool is_it = term->name && sheet_find_function(term->name, term->name_length) == function;
        found = is_it ? term : find_call(term->arguments, function);
    }
    return found;
}

/* Its arguments that are calls are evaluated; those that it leaves off are blank. */
static void open_example(const sheet_function *function, example *e) {
    *e = (example){.call = {.function = function}};
    CHECK(formula_parse(function->example, strlen(function->example), &e->tree).problem ==
          FORMULA_OK);
    const formula_term *term = find_call(e->tree.terms, function)->arguments;
    for (size_t i = 0; i < function->arguments || term; i++, term = term ? term->next : NULL) {
        e->call.argument[e->call.count++] =
            term ? formula_value_of(term, &(sheet_options){0}, &e->inner[i])
                 : (sheet_value){.rows = 1, .columns = 1};
    }
}

static void close_example(example *e) {
    for (size_t i = 0; i < SHEET_XLL_VALUES; i++) {
        formula_answer_free(&e->inner[i]);
    }
    formula_tree_free(&e->tree);
}

static const law_call *running;

static void report_hang(int signal_number) {
    /* NOLINTBEGIN(bugprone-signal-handler): the process ends here, whatever its state. */
    printf("\nNo answer after %d s: ", SECONDS_CAP);
    law_print_call(stdout, running);
    fflush(stdout);
    /* NOLINTEND(bugprone-signal-handler) */
    _Exit(signal_number);
}

static double make_call(const law_call *call);

static double ask_of_model(sheet_cell model) {
    static const char *const questions[] = {"ODDSSD", "ODDSINFO", "ODDSINV", "ODDSMISS",
                                            "ODDSCOUNT"};
    const char *name = questions[check_between(0, COUNT(questions) - 1)];
    law_call call = {.function = sheet_find_function(name, strlen(name))};
    if (call.function->arguments > 1) {
        sheet_cell first = strcmp(name, "ODDSINV") == 0 ? sheet_number(0.9) : extreme_cell();
        call.argument[call.count++] = (sheet_value){.cell = first, .rows = 1, .columns = 1};
    }
    call.argument[call.count++] = (sheet_value){.cell = model, .rows = 1, .columns = 1};
    double work = make_call(&call);
    running = NULL;
    return work;
}

/* Returns the work counted. Prints each call that is the slowest so far, once past a second. */
static double make_call(const law_call *call) {
    static double slowest = 1;
    sheet_result result;
    sheet_report report;
    sheet_options options = {.portable = !check_job->avx2, .report = &report};
    running = call;
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = SECONDS_CAP}, NULL);
    clock_t start = clock();
    sheet_evaluate(call->function, call->argument, call->count, &options, &result);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    const char *broken = law_of_result(call, &result, &report);
    if (!CHECK(!broken) || seconds > slowest) {
        printf("\n%s, %.1f s for %.2g of work: ", broken ? broken : "slowest", seconds,
               report.work);
        law_print_call(stdout, call);
        slowest = seconds > slowest ? seconds : slowest;
    }
    double work = report.work;
    if (call->function->returns == RETURNS_MODEL) {
        work += ask_of_model(result.cell);
    }
    sheet_result_free(&result);
    sheet_report_free(&report);
    return work;
}

static void extreme_values_get_a_lawful_answer_within_the_caps(void) {
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY_CAP, MEMORY_CAP}) == 0);
    CHECK(signal(SIGPROF, report_hang) != SIG_ERR);
    int calls = 0;
    double work = 0;
    for (; calls < check_rounds(CALLS_PER_ROUND) && work < check_rounds(1) * WORK_PER_ROUND;
         calls++) {
        example e;
        variation variations[SHEET_XLL_VALUES] = {0};
        open_example(&sheet_functions[check_between(0, (int)sheet_function_count - 1)], &e);
        for (int changes = check_between(1, 3); changes > 0 && e.call.count > 0; changes--) {
            int place = check_between(0, (int)e.call.count - 1);
            if (variations[place].original.rows == 0) {
                vary(&e.call.argument[place], &variations[place]);
            }
        }
        work += make_call(&e.call);
        close_example(&e);
    }
    printf("\n%d calls, %.2g of work\n", calls, work);
}

TEST_MAIN(TEST(extreme_values_get_a_lawful_answer_within_the_caps))
