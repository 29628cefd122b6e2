#include "sheet/functions/table/ids.h"

#include "sheet/text/distance.h"
#include "sheet/text/format.h"

#include <math.h>

static const double WORK_PER_ID = 30, WORK_PER_PROBE = 5, WORK_PER_UNIT = 8;
static const double WORK_PER_FRACTION = 2000;

enum { FIRST_ROOM = 64, LONGEST_NUMBER = sizeof(sheet_figure) };

/* An id's text, which borrows from the cell or from `digits`. */
typedef struct {
    sheet_span text;
    uint16_t digits[LONGEST_NUMBER];
} spelling;

/* A model's text turns control characters into spaces, and what is no character into a question
 * mark. Ids match in the same way, so that the text means what the sheet did. */
static inline uint16_t key_unit(sheet_span text, size_t at) {
    uint16_t unit = text.at[at];
    if (unit < 0xA0) {
        bool is_capital = unit >= 'A' && unit <= 'Z';
        return unit < ' ' || unit >= 0x7F ? ' ' : is_capital ? (uint16_t)(unit - 'A' + 'a') : unit;
    }
    bool is_whole = true;
    if ((unit & 0xFC00) == 0xD800) {
        is_whole = at + 1 < text.length && (text.at[at + 1] & 0xFC00) == 0xDC00;
    } else if ((unit & 0xFC00) == 0xDC00) {
        is_whole = at > 0 && (text.at[at - 1] & 0xFC00) == 0xD800;
    }
    return is_whole && unit != 0xFFFD ? sheet_fold(unit) : '?';
}

static sheet_span trimmed(sheet_cell cell) {
    sheet_span text = {cell.text, cell.length};
    while (text.length > 0 && key_unit(text, 0) == ' ') {
        text = (sheet_span){text.at + 1, text.length - 1};
    }
    while (text.length > 0 && key_unit(text, text.length - 1) == ' ') {
        text.length--;
    }
    return text;
}

bool table_is_no_id(sheet_cell cell) {
    return cell.kind == CELL_EMPTY || (cell.kind == CELL_TEXT && trimmed(cell).length == 0);
}

static bool is_whole(double number) {
    return fabs(number) < 0x1p63 && number == (double)(int64_t)number;
}

static void spell_number(double number, spelling *out) {
    if (!is_whole(number)) {
        sheet_figure figure = sheet_format_exactly(number);
        out->text = (sheet_span){out->digits, 0};
        for (; figure.text[out->text.length]; out->text.length++) {
            out->digits[out->text.length] = (uint16_t)figure.text[out->text.length];
        }
        return;
    }
    uint16_t *end = out->digits + LONGEST_NUMBER, *start = end;
    for (uint64_t rest = (uint64_t)fabs(number); rest > 0 || start == end; rest /= 10) {
        *--start = (uint16_t)('0' + rest % 10);
    }
    if (number < 0) {
        *--start = '-';
    }
    out->text = (sheet_span){start, (size_t)(end - start)};
}

/* Returns the work that it took. */
static double spell(sheet_cell cell, spelling *out) {
    if (cell.kind == CELL_NUMBER) {
        spell_number(cell.number, out);
        return WORK_PER_ID + (is_whole(cell.number) ? 0 : WORK_PER_FRACTION);
    }
    out->text = cell.kind == CELL_TEXT ? trimmed(cell) : (sheet_span){NULL, 0};
    return cell.kind == CELL_TEXT ? WORK_PER_ID + WORK_PER_UNIT * cell.length : 0;
}

/* FNV-1a, then a multiplication that carries every bit into the upper half. */
static uint32_t hash_of(sheet_span text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < text.length; i++) {
        hash = (hash ^ key_unit(text, i)) * 0x100000001B3U;
    }
    return (uint32_t)((hash ^ hash >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

static bool has_key(const table_ids *ids, const table_id *id, sheet_span text) {
    size_t same = 0;
    while (same < text.length && same < id->length &&
           ids->unit[id->start + same] == key_unit(text, same)) {
        same++;
    }
    return same == text.length && same == id->length;
}

/* The text's slot, or the free one where it belongs. NULL once the work has run out. */
static uint32_t *find_slot(odds_job *job, const table_ids *ids, sheet_span text, uint32_t hash) {
    size_t mask = 2 * ids->room - 1;
    for (size_t at = hash & mask; odds_spend(job, WORK_PER_PROBE); at = (at + 1) & mask) {
        const table_id *id = ids->slot[at] ? &ids->id[ids->slot[at] - 1] : NULL;
        if (!id || (id->hash == hash && has_key(ids, id, text))) {
            return &ids->slot[at];
        }
    }
    return NULL;
}

bool table_find_id(sheet_call *call, const table_ids *ids, sheet_cell cell, size_t *id) {
    spelling key;
    *id = SHEET_NONE;
    bool is_paid = odds_spend(call->job, spell(cell, &key));
    if (is_paid && key.text.length > 0 && ids->count > 0) {
        const uint32_t *slot = find_slot(call->job, ids, key.text, hash_of(key.text));
        is_paid = slot != NULL;
        *id = slot && *slot ? *slot - 1 : SHEET_NONE;
    }
    return is_paid || sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
}

static bool double_the_room(odds_job *job, table_ids *ids) {
    size_t room = ids->room > 0 ? 2 * ids->room : FIRST_ROOM;
    table_id *id = odds_resize(job, ids->id, room, sizeof *id);
    ids->id = id ? id : ids->id;
    uint32_t *slot = id ? odds_alloc(job, 2 * room, sizeof *slot) : NULL;
    if (!slot) {
        return false;
    }
    for (size_t i = 0; i < ids->count; i++) {
        size_t at = id[i].hash & (2 * room - 1);
        while (slot[at]) {
            at = (at + 1) & (2 * room - 1);
        }
        slot[at] = (uint32_t)i + 1;
    }
    odds_free(job, ids->slot);
    ids->slot = slot;
    ids->room = room;
    return true;
}

static bool keep_key(odds_job *job, table_ids *ids, sheet_span text) {
    if (ids->units + text.length > ids->unit_room) {
        size_t room = 2 * ids->unit_room + text.length + FIRST_ROOM;
        uint16_t *unit = odds_resize(job, ids->unit, room, sizeof *unit);
        if (!unit) {
            return false;
        }
        ids->unit = unit;
        ids->unit_room = room;
    }
    for (size_t i = 0; i < text.length; i++) {
        ids->unit[ids->units++] = key_unit(text, i);
    }
    return true;
}

bool table_add_id(sheet_call *call, table_ids *ids, sheet_cell cell, size_t *id) {
    spelling key;
    *id = SHEET_NONE;
    if (!odds_spend(call->job, spell(cell, &key))) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    if (key.text.length == 0) {
        return true;
    }
    if (ids->count == ids->room && !double_the_room(call->job, ids)) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    table_id added = {cell, ids->units, key.text.length, hash_of(key.text)};
    uint32_t *slot = find_slot(call->job, ids, key.text, added.hash);
    if (!slot || (!*slot && !keep_key(call->job, ids, key.text))) {
        return sheet_fail_status(call, slot ? ODDS_NO_MEMORY : ODDS_TOO_MUCH_WORK);
    }
    if (!*slot) {
        ids->id[ids->count++] = added;
        *slot = (uint32_t)ids->count;
    }
    *id = *slot - 1;
    return true;
}

size_t table_id_distance(const table_ids *ids, size_t id, sheet_cell cell) {
    spelling key;
    spell(cell, &key);
    return sheet_edit_distance(key.text,
                               (sheet_span){ids->unit + ids->id[id].start, ids->id[id].length});
}
