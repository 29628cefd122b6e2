/* All that a host needs: convert its values, call sheet_evaluate, convert the result. */
#ifndef LOOTODDS_SHEET_DISPATCH_H
#define LOOTODDS_SHEET_DISPATCH_H

#include "core/base/job.h"
#include "sheet/catalogue.h"
#include "sheet/value.h"

/* What a terminal, a test or a benchmark may want to know beyond the result. */
typedef struct {
    sheet_cell cause; /* INFO's sentence for the call's first failure, else CELL_EMPTY */
    double work;
    size_t peak_bytes;
} sheet_report;

void sheet_report_free(sheet_report *report);

typedef struct {
    sheet_language language;
    bool portable;        /* keep off the AVX2 kernels */
    sheet_report *report; /* filled if not NULL */

    odds_stop_hook *should_stop; /* or NULL. The whole result of a stopped call is #N/A */
    double first_poll;           /* for tests: the work before it is first asked, if not 0 */

    /* The host fits the cells to the result, so a what-if table over a whole column or row may end
     * with its data. In Calc the user has chosen the cells, and each keeps its answer. */
    bool spills;
} sheet_options;

/* Never fails: whatever goes wrong is an error cell in `result`. Arguments past `count` are left
 * off. Safe to call from many threads, and leaves the floating-point mode as it was. */
void sheet_evaluate(const sheet_function *function, const sheet_value *arguments, size_t count,
                    const sheet_options *options, sheet_result *result);

#endif
