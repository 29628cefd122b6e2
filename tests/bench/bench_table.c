/* TABLE through the dispatcher: as the sheet grows, for a whole boss x item table, and by units. */
#include "bench/harness.h"
#include "bench/timed_formula.h"
#include "sheet/long_sheet.h"

static long_sheet sheet;

/* A monster has ten rows: items of its own, common items, and two of the pools that all share. The
 * pools, ten rows each, call one another five deep. The root picks a monster. */
enum { POOLS = 40, MONSTER = ROOT + 1 + POOLS, COMMON_ITEMS = 20 };

static const char *monsters(int count, int with_root) {
    for (int pool = 0; pool < POOLS; pool++) {
        for (int row = 0; row < 10; row++) {
            int entry =
                row < 2 && pool + 8 + row < POOLS ? ROOT + 1 + pool + 8 + row : pool * 3 + row;
            add_row(&sheet, ROOT + 1 + pool, entry, 0.05 + 0.001 * row, 1);
        }
    }
    for (int m = 0; m < count; m++) {
        for (int row = 0; row < 7; row++) {
            int entry = row < 5 ? 1000 + 5 * m + row : (m + row) % COMMON_ITEMS;
            add_row(&sheet, MONSTER + m, entry, 0.01 * (1 + row), row < 4);
        }
        add_stack(&sheet, MONSTER + m, ROOT + 1 + m % 8, 0.5, 0, 1, 3);
        add_row(&sheet, MONSTER + m, ROOT + 1 + m % POOLS, 0.2, 0);
        if (with_root) {
            add_row(&sheet, ROOT, MONSTER + m, 1e-5, 1);
        }
    }
    return take_lists(&sheet);
}

static void time_the_list(void) {
    for (int rows = 1000; rows <= 100000; rows *= 10) {
        bench_timing timing =
            bench_formula("TABLEITEMS(%d,%s)", ROOT, monsters(rows / 10 - POOLS, 1));
        bench_growth("TABLEITEMS, by rows", "n", rows, timing.seconds, timing.peak_bytes);
    }
}

static void time_a_whole_table(void) {
    enum { ROOTS = 500 };
    char roots[ROOTS * LONG_SHEET_CELL], items[COMMON_ITEMS * LONG_SHEET_CELL], *end = roots;
    for (int i = 0; i < ROOTS; i++) {
        end += snprintf(end, LONG_SHEET_CELL, "%c%d", i ? ';' : '{', MONSTER + i);
    }
    end = items;
    for (int i = 0; i < COMMON_ITEMS; i++) {
        end += snprintf(end, LONG_SHEET_CELL, "%c%d", i ? ',' : '{', 6 * i);
    }
    const char *lists = monsters(ROOTS + 11, 0);
    bench_costs("TABLERATE, 500 roots by 20 items of 5,000 rows", "one TABLERATE",
                bench_formula("TABLERATE(%s},%s},%s)", items, roots, lists).seconds,
                bench_formula("TABLERATE(6,%d,%s)", MONSTER, lists).seconds, 50);
}

static double time_the_mean(int units) {
    add_stack(&sheet, ROOT, 7, 0.25, 1, 2, 5);
    add_stack(&sheet, ROOT, ROOT + 1, 0.75, 1, 1, 3);
    add_stack(&sheet, ROOT + 1, 7, 0.6, 1, 10, 20);
    return bench_formula("ODDSEXP(TABLEMODEL(%s,\"root\",%d,\"need\",%d))", take_lists(&sheet),
                         ROOT, units)
        .seconds;
}

int main(void) {
    time_the_list();
    time_a_whole_table();
    bench_costs("TABLEMODEL's mean for 100,000 units", "that for 1,000", time_the_mean(100000),
                time_the_mean(1000), 200);
    return 0;
}
