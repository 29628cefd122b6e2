/* The findings as one text. A formula that was filled down gives one paragraph, not hundreds. */
#include "sheet/check/check.h"

#include <stdlib.h>

/* Nobody reads more, and the search for like findings is quadratic. */
enum { MOST_PARAGRAPHS = 200, MOST_CELLS_NAMED = 20 };

static bool are_alike(const check_finding *one, const check_finding *other) {
    return one->kind == other->kind && check_compare_texts(&one->words, &other->words) == 0 &&
           check_compare_texts(&one->error, &other->error) == 0;
}

/* Marks them in `is_said`, and gives their number. */
static size_t say_paragraph(check_text *to, const check_report *report, size_t first,
                            bool *is_said) {
    const check_finding *finding = &report->findings[first];
    size_t alike = 0;
    check_put_break(to);
    for (size_t i = first; i < report->count; i++) {
        if (!are_alike(finding, &report->findings[i])) {
            continue;
        }
        is_said[i] = true;
        if (alike > 0 && alike < MOST_CELLS_NAMED && finding->where.length > 0) {
            check_put_message(to, report->book, MSG_CHECK_COMMA, NULL);
        }
        if (alike++ < MOST_CELLS_NAMED) {
            check_put(to, check_span_of(&report->findings[i].where));
        }
    }
    if (alike > MOST_CELLS_NAMED) {
        CHECK_SAY(to, report->book, MSG_CHECK_MORE_CELLS, CHECK_FIGURE(alike - MOST_CELLS_NAMED));
    }
    if (finding->error.length > 0) {
        sheet_span error = check_span_of(&finding->error);
        CHECK_SAY(to, report->book, MSG_CHECK_LABELLED, {.utf8 = ""}, {.text = &error});
    }
    check_put_utf8(to, finding->where.length > 0 ? "\n" : "");
    check_put(to, check_span_of(&finding->words));
    return alike;
}

void check_say_report(check_text *to, const check_report *report) {
    bool *is_said = calloc(report->count + 1, sizeof *is_said);
    if (!is_said || report->is_incomplete) {
        check_put_message(to, report->book, MSG_CHECK_FAILED, NULL);
        free(is_said);
        return;
    }
    size_t left = 0;
    for (size_t i = 0; i < report->count; i++) {
        is_said[i] = report->findings[i].kind == FOUND_OTHER_ERROR;
        left += !is_said[i];
    }
    CHECK_SAY(to, report->book, left > 0 ? MSG_CHECK_FOUND : MSG_CHECK_ALL_WELL,
              CHECK_FIGURE(report->formulas), CHECK_FIGURE(left));
    for (size_t i = 0, paragraphs = 0; i < report->count && paragraphs < MOST_PARAGRAPHS; i++) {
        if (!is_said[i]) {
            left -= say_paragraph(to, report, i, is_said);
            paragraphs++;
        }
    }
    if (left > 0) {
        check_put_break(to);
        CHECK_SAY(to, report->book, MSG_CHECK_MORE_FINDINGS, CHECK_FIGURE(left));
    }
    free(is_said);
}
