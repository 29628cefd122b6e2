/* The shipped XLL in the stand-in host:
 *
 *     stand_in ADDIN.xll LINUX_EN.tsv LINUX_ZH.tsv EXAMPLES.tsv CASES.tsv...
 *
 * The first two tables are what record_answers wrote on Linux. */
#include "xll/stand_in.h"

#include <stdlib.h>
#include <string.h>

enum { THREAD_STACK = 256 << 10 };

/* The threads repeat only the rows that take less, which are nearly all. */
static const DWORD QUICK_MILLISECONDS = 20;

static const char *addin_path;
const host_addin *addin;
case_list linux_chinese;
static case_list linux_english, examples, cases;
static xloper **quick_answers; /* by row of `cases`; NULL for a slow one */

void reopen(host_setting setting) {
    host_close();
    addin = host_open(addin_path, setting);
}

bool gives(const case_row *row, const xloper *answer) {
    sheet_result *result = xloper_as_result(answer);
    bool matches = case_matches(row->formula, result, row->expected);
    if (!matches) {
        printf("%s:%u: %.200s\n  expected %s\n  got      ", row->file, row->line, row->formula,
               row->expected);
        case_print(stdout, result);
        printf("\n");
    }
    free(result);
    return matches;
}

static bool is_linux_answer_to_the_bit(const case_row *row, const xloper *answer) {
    xloper *recorded = host_evaluate(row->expected);
    bool same = xloper_same_bits(recorded, answer);
    free(recorded);
    return same;
}

/* Linux's SIM and INV must be met exactly, as the rules for cases say. */
static void every_row_gives_its_value_and_the_linux_answer(void) {
    size_t identical = 0;
    for (size_t i = 0; i < cases.count && EXPECT(cases.count == linux_english.count); i++) {
        DWORD start = GetTickCount();
        xloper *answer = host_evaluate(cases.rows[i].formula);
        bool is_quick = GetTickCount() - start < QUICK_MILLISECONDS;
        EXPECT(gives(&cases.rows[i], answer));
        identical += EXPECT(gives(&linux_english.rows[i], answer)) &&
                     is_linux_answer_to_the_bit(&linux_english.rows[i], answer);
        quick_answers[i] = is_quick ? xloper_clone(answer) : NULL;
        free(answer);
    }
    printf("  %zu rows, %zu of them the same as on Linux to the last bit\n", cases.count,
           identical);
}

/* In pairs from the same row, so that they meet both in one function and in different ones. */
static DWORD WINAPI repeat_quick_rows(void *number) {
    size_t first = *(const size_t *)number / 2 * 2 * cases.count / THREADS;
    for (size_t step = 0; step < cases.count; step++) {
        size_t i = (first + step) % cases.count;
        if (quick_answers[i]) {
            xloper *answer = host_evaluate(cases.rows[i].formula);
            EXPECT(xloper_same_bits(answer, quick_answers[i]));
            free(answer);
        }
    }
    return 0;
}

void in_threads(LPTHREAD_START_ROUTINE work) {
    HANDLE threads[THREADS];
    size_t numbers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        numbers[i] = i;
        threads[i] = CreateThread(NULL, THREAD_STACK, work, &numbers[i],
                                  CREATE_SUSPENDED | STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    }
    for (size_t i = 0; i < THREADS; i++) {
        EXPECT(ResumeThread(threads[i]) == 1);
    }
    EXPECT(WaitForMultipleObjects(THREADS, threads, TRUE, INFINITE) == WAIT_OBJECT_0);
    for (size_t i = 0; i < THREADS; i++) {
        CloseHandle(threads[i]);
    }
}

static void eight_threads_get_the_same_bits(void) {
    long before = watch_allocations_made();
    in_threads(repeat_quick_rows);
    EXPECT(watch_allocations_made() - before > (long)cases.count);
}

static void for_each_example(void (*check)(host_prepared *call)) {
    for (size_t i = 0; i < examples.count; i++) {
        long before = host_failures();
        host_prepared call;
        if (host_prepare(examples.rows[i].formula, &call)) {
            check(&call);
        }
        host_prepared_free(&call);
        if (host_failures() > before) {
            printf("  in %.200s\n", examples.rows[i].formula);
        }
    }
}

static void put_error_in(const host_prepared *call, xloper *place, int error) {
    xloper kept = *place;
    *place = XL_ERROR(error);
    xloper *answer = host_call_prepared(call);
    EXPECT(xloper_holds_error(answer, error));
    free(answer);
    *place = kept;
}

static void put_errors_in_each_argument(host_prepared *call) {
    static const int errors[] = {xlerrNull, xlerrDiv0, xlerrValue, xlerrRef,
                                 xlerrName, xlerrNum,  xlerrNA,    xlerrGettingData};
    for (size_t i = 0; i < call->count; i++) {
        xloper *argument = call->arguments[i];
        for (size_t k = 0; k < sizeof errors / sizeof *errors; k++) {
            put_error_in(call, argument, errors[k]);
        }
        if (argument->xltype == xltypeMulti) {
            INT32 count = argument->val.array.rows * argument->val.array.columns;
            put_error_in(call, &argument->val.array.lparray[0], xlerrRef);
            put_error_in(call, &argument->val.array.lparray[count - 1], xlerrNA);
        }
    }
}

static void error_cells_pass_through(void) {
    for_each_example(put_errors_in_each_argument);
}

/* host_call checks that each answer is one that a cell can show. */
static void type_arguments_one_by_one(host_prepared *call) {
    for (size_t typed = 0; typed < call->count; typed++) {
        free(host_call(call->function, (const xloper *const *)call->arguments, typed));
    }
}

static void the_wizard_may_call_with_arguments_missing(void) {
    for_each_example(type_arguments_one_by_one);
}

/* The last allocation of a call is the XLL's own, for the result. */
static void refuse_last_allocation(host_prepared *call) {
    long before = watch_allocations_made();
    free(host_call_prepared(call));
    watch_refuse_after(watch_allocations_made() - before - 1);
    xloper *answer = host_call_prepared(call);
    watch_refuse_after(-1);
    EXPECT(xloper_same_bits(answer, &XL_ERROR(xlerrNum)));
    free(answer);
}

static void a_result_without_memory_is_an_error(void) {
    for_each_example(refuse_last_allocation);
}

bool formula_gives(const char *formula, const char *expected) {
    xloper *answer = host_evaluate(formula);
    bool matches = gives(&(case_row){__FILE__, __LINE__, (char *)formula, expected}, answer);
    free(answer);
    return matches;
}

bool gives_with(const char *formula, size_t place, xloper value, const char *expected) {
    host_prepared call;
    if (!host_prepare(formula, &call)) {
        return false;
    }
    *call.arguments[place] = value;
    xloper *answer = host_call_prepared(&call);
    bool matches = gives(&(case_row){__FILE__, __LINE__, (char *)formula, expected}, answer);
    free(answer);
    host_prepared_free(&call);
    return matches;
}

static void each_kind_of_value_is_read(void) {
    const char *strikes = "HYPERATLEAST(3,2,1,1)";
    EXPECT(gives_with(strikes, 0, (xloper){.val.w = 3, .xltype = xltypeInt}, "5/7"));
    EXPECT(gives_with(strikes, 2, (xloper){.val.xbool = TRUE, .xltype = xltypeBool}, "5/7"));
    EXPECT(
        gives_with(strikes, 0, (xloper){.val.num = 3, .xltype = xltypeNum | xlbitXLFree}, "5/7"));
    EXPECT(gives_with(strikes, 0, (xloper){.xltype = xltypeSRef}, "#VALUE!"));
}

static void a_lone_blank_is_zero_and_an_omitted_argument_is_not(void) {
    const char *one_copy = "DROPEXP(10%,,1)";
    EXPECT(gives_with(one_copy, 2, (xloper){.xltype = xltypeNil}, "0"));
    EXPECT(gives_with(one_copy, 2, (xloper){.xltype = xltypeMissing}, "10"));
    EXPECT(gives_with(one_copy, 2, (xloper){.val.str = L"", .xltype = xltypeStr}, "10"));
}

xloper *new_whole_column(void) {
    xloper *column = malloc(GRID_ROWS * sizeof *column);
    if (!column) {
        abort();
    }
    for (size_t i = 0; i < GRID_ROWS; i++) {
        column[i] = (xloper){.xltype = xltypeNil};
    }
    return column;
}

static void a_whole_column_with_a_header_and_blanks_is_read(void) {
    xloper *column = new_whole_column();
    column[0] = (xloper){.val.str = L"\2掉率", .xltype = xltypeStr};
    column[1] = XL_NUMBER(0.2);
    column[3] = XL_NUMBER(0.3);
    column[GRID_ROWS - 1] = XL_NUMBER(0.5);
    EXPECT(gives_with("COUPONEXP(0)", 0, XL_ARRAY(column, GRID_ROWS, 1), "559/84"));
    free(column);
}

static void a_whole_column_for_one_number_ends_with_its_data(void) {
    xloper *column = new_whole_column();
    column[0] = XL_NUMBER(0.5);
    column[1] = XL_NUMBER(0.25);
    column[2] = XL_NUMBER(0.125);
    column[9] = (xloper){.val.str = L"", .xltype = xltypeStr};
    EXPECT(gives_with("DROPEXP(0)", 0, XL_ARRAY(column, GRID_ROWS, 1), "{2;4;8}"));
    free(column);
}

static xloper *(WINAPI *traced_function)(xloper *, xloper *, xloper *, xloper *);
static xloper *traced_answer;

static void call_traced_function(void) {
    traced_answer = traced_function(&XL_NUMBER(3), &XL_NUMBER(4), &XL_NUMBER(21), &XL_NUMBER(332));
}

static void the_vector_path_is_taken_where_the_processor_has_it(void) {
    bool has_it = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    const host_function *function = host_find("HYPERATLEAST", strlen("HYPERATLEAST"));
    if (EXPECT(function != NULL)) {
        memcpy((void *)&traced_function, (const void *)&function->entry, sizeof traced_function);
        EXPECT(watch_for_fma(addin->module, call_traced_function) == has_it);
        EXPECT(traced_answer->xltype == (xltypeNum | xlbitDLLFree));
        host_free_result(traced_answer);
        printf("  this processor %s AVX2 and FMA\n", has_it ? "has" : "lacks");
    }
}

void run(const char *name, void (*test)(void)) {
    printf("%s\n", name);
    test();
    EXPECT(watch_blocks_held() == 0);
    fflush(stdout);
}

static bool load_tables(int count, char **paths) {
    bool loaded = count >= 4 && cases_load(&linux_english, paths[0]) &&
                  cases_load(&linux_chinese, paths[1]) && cases_load(&examples, paths[2]);
    for (int i = 2; loaded && i < count; i++) {
        loaded = cases_load(&cases, paths[i]);
    }
    quick_answers = loaded ? calloc(cases.count, sizeof(xloper *)) : NULL;
    return quick_answers != NULL;
}

/* Wine would otherwise start its debugger. */
static LONG WINAPI on_crash(EXCEPTION_POINTERS *crash) {
    printf("Crashed with exception %lx\n", crash->ExceptionRecord->ExceptionCode);
    fflush(stdout);
    ExitProcess(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    if (!load_tables(argc - 2, argv + 2)) {
        printf("usage: stand_in ADDIN.xll LINUX_EN.tsv LINUX_ZH.tsv EXAMPLES.tsv CASES.tsv...\n");
        return EXIT_FAILURE;
    }
    SetUnhandledExceptionFilter(on_crash);
    addin_path = argv[1];
    addin = host_open(addin_path, PLAIN_EXCEL);
    RUN(every_row_gives_its_value_and_the_linux_answer);
    RUN(eight_threads_get_the_same_bits);
    RUN(error_cells_pass_through);
    RUN(the_wizard_may_call_with_arguments_missing);
    RUN(a_result_without_memory_is_an_error);
    RUN(each_kind_of_value_is_read);
    RUN(a_lone_blank_is_zero_and_an_omitted_argument_is_not);
    RUN(a_whole_column_with_a_header_and_blanks_is_read);
    RUN(a_whole_column_for_one_number_ends_with_its_data);
    RUN(the_vector_path_is_taken_where_the_processor_has_it);
    test_repeats();
    printf("%ld allocations, %ld still held\n", watch_allocations_made(), watch_blocks_held());
    test_large_calls();
    test_life();
    host_close();
    printf("%d-bit XLL: %ld failures\n", (int)(8 * sizeof(void *)), host_failures());
    return host_failures() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
