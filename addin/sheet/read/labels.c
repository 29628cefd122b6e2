/* Labels match as a spreadsheet's = matches them, without regard to case, and also across width,
 * outer spaces, and numbers stored as text. */
#include "sheet/read/range.h"
#include "sheet/text/stand_in.h"

#include <string.h>

static const double WORK_PER_PROBE = 10, WORK_PER_UNIT = 6;

typedef struct {
    sheet_span text; /* empty for a number */
    double number;
    uint32_t id; /* 0 for a free slot */
} label;

/* FNV-1a, then a multiplication that carries every bit into the upper half. */
static size_t hash_of(const label *key) {
    uint64_t hash;
    memcpy(&hash, &key->number, sizeof hash);
    for (size_t i = 0; i < key->text.length; i++) {
        hash = (hash ^ sheet_fold(key->text.at[i])) * 0x100000001B3U;
    }
    return (size_t)((hash ^ hash >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

static bool same_label(const label *a, const label *b) {
    if (a->number != b->number || a->text.length != b->text.length) {
        return false;
    }
    for (size_t i = 0; i < a->text.length; i++) {
        if (sheet_fold(a->text.at[i]) != sheet_fold(b->text.at[i])) {
            return false;
        }
    }
    return true;
}

/* The key's slot or the free one where it belongs; NULL when the work runs out. */
static label *find_slot(odds_job *job, label *table, size_t slots, const label *key) {
    double work = WORK_PER_PROBE + WORK_PER_UNIT * (double)key->text.length;
    for (size_t at = hash_of(key) % slots; odds_spend(job, work); at = (at + 1) % slots) {
        if (!table[at].id || same_label(&table[at], key)) {
            return &table[at];
        }
    }
    return NULL;
}

bool sheet_number_labels(sheet_call *call, const sheet_range *range, double *entries) {
    size_t slots = 2 * call->rows + 1;
    label *table = odds_alloc(call->job, slots, sizeof *table);
    if (!table) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    uint32_t count = 0;
    for (size_t row = 0; row < call->rows; row++) {
        sheet_cell cell = sheet_range_read(call, range, call->place[row], 0).cell;
        if (cell.kind == CELL_EMPTY || (cell.kind == CELL_NUMBER && cell.number == 0)) {
            continue;
        }
        label key = cell.kind == CELL_TEXT ? (label){.text = sheet_trimmed(cell)}
                                           : (label){.number = cell.number};
        label *slot = find_slot(call->job, table, slots, &key);
        if (!slot) {
            return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
        }
        if (!slot->id) {
            *slot = key;
            slot->id = ++count;
        } else if (cell.kind == CELL_TEXT && sheet_says_none(key.text)) {
            /* Rows marked "-" are hardly meant to exclude each other. */
            return sheet_fail_at(call, SHEET_VALUE, sheet_range_spot(range, call->place[row], 0),
                                 PHRASE(MSG_LABEL_SAYS_NONE));
        }
        entries[row] = slot->id;
    }
    odds_free(call->job, table);
    return true;
}
