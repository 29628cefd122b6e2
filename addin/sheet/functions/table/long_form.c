#include "sheet/functions/table/long_form.h"

#include "sheet/text/distance.h"

static const double WORK_PER_PLACE = 40, WORK_PER_HINT = 300;

/* A hint is an id within this many letters, and fewer than half of its own. */
enum { FARTHEST_HINT = 2 };

static bool open_lists(sheet_call *call, table_sheet *sheet, size_t *places) {
    table_list *lists[] = {&sheet->rates, &sheet->entry,  &sheet->table, &sheet->nested,
                           &sheet->total, &sheet->groups, &sheet->min,   &sheet->max};
    const size_t slots[] = {TABLE_RATES, TABLE_ENTRY,  TABLE_TABLE, TABLE_NESTED,
                            TABLE_TOTAL, TABLE_GROUPS, TABLE_MIN,   TABLE_MAX};
    size_t count = sizeof slots / sizeof *slots;
    for (size_t i = 0; i < count; i++) {
        if (!table_open_list(call, slots[i], lists[i])) {
            return false;
        }
    }
    return table_line_up(call, (const table_list *const *)lists, count, places);
}

/* Arithmetic on a range arrives as one number, which must not pass for every row's. */
static bool check_not_bare(sheet_call *call, const table_list *list, size_t places) {
    bool is_suspect = list->slot == TABLE_RATES || table_cell(list, 0).kind == CELL_NUMBER;
    return places <= 1 || !list->serves_all || list->is_from_block || !is_suspect ||
           sheet_fail_at(call, SHEET_VALUE, table_spot(list, 0), PHRASE(MSG_TABLE_BARE_LIST));
}

/* Beside a table's number, a word for a rate is a fault in that table, and no header. */
static size_t find_header_end(sheet_call *call, const table_sheet *sheet) {
    size_t end = table_header_end(call, &sheet->rates), last = 0;
    for (size_t place = 0; place < end && !sheet->table.serves_all; place++) {
        if (sheet_is_blank(table_cell(&sheet->rates, place))) {
            continue;
        }
        if (table_reading(call, &sheet->table, place).cell.kind == CELL_NUMBER) {
            return last;
        }
        last = place + 1;
    }
    return end;
}

static bool check_headers(sheet_call *call, const table_sheet *sheet) {
    const table_list *beside[] = {&sheet->entry,  &sheet->table, &sheet->nested,
                                  &sheet->groups, &sheet->min,   &sheet->max};
    for (size_t place = 0; place < sheet->header_end; place++) {
        sheet_reading rate = table_reading(call, &sheet->rates, place);
        bool is_title = !sheet_reads_as_header(call, rate) && !sheet_reads_as_stand_in(call, rate);
        for (size_t i = 0; i < sizeof beside / sizeof(table_list *) && !is_title; i++) {
            if (!beside[i]->serves_all &&
                table_reading(call, beside[i], place).cell.kind == CELL_NUMBER) {
                return sheet_fail_at(call, SHEET_VALUE, table_spot(&sheet->rates, place),
                                     PHRASE(MSG_HEADER_HAS_NUMBER));
            }
        }
    }
    return true;
}

/* A total that is typed once, at the head of its column, serves all rows. */
static void spread_lone_total(sheet_call *call, table_sheet *sheet) {
    table_list *total = &sheet->total;
    if (total->serves_all || total->filled == 0 || sheet->lines == 0 ||
        total->filled > sheet->line[0].place + 1) {
        return;
    }
    sheet_cell last = table_reading(call, total, total->filled - 1).cell;
    if (last.kind == CELL_NUMBER || table_says_sum(last) || total->filled > sheet->header_end) {
        total->lone_at = total->filled - 1;
        total->serves_all = true;
    }
}

static bool is_a_row(const table_sheet *sheet, size_t place) {
    return (!sheet->entry.serves_all && !table_is_no_id(table_cell(&sheet->entry, place))) ||
           (!sheet->rates.serves_all && !sheet_is_blank(table_cell(&sheet->rates, place))) ||
           (sheet->entry.serves_all && sheet->rates.serves_all);
}

/* Such as a row of units, between the headers and the first table. */
static bool is_a_caption(sheet_call *call, const table_sheet *sheet, size_t place) {
    return table_is_no_id(table_cell(&sheet->entry, place)) &&
           table_reading(call, &sheet->rates, place).cell.kind != CELL_NUMBER;
}

static bool read_lines(sheet_call *call, table_sheet *sheet, size_t places) {
    size_t table = SHEET_NONE;
    for (size_t place = sheet->header_end; place < places; place++) {
        table_line line = {.place = place};
        if (!table_add_id(call, &sheet->ids, table_cell(&sheet->table, place), &line.table)) {
            return false;
        }
        table = line.table = line.table == SHEET_NONE ? table : line.table;
        if (!is_a_row(sheet, place)) {
            continue;
        }
        if (table == SHEET_NONE && sheet->table.is_given) {
            if (is_a_caption(call, sheet, place)) {
                continue;
            }
            return sheet_fail_at(call, SHEET_VALUE, table_spot(&sheet->table, place),
                                 PHRASE(MSG_TABLE_NO_TABLE_ABOVE));
        }
        if (!table_add_id(call, &sheet->ids, table_cell(&sheet->entry, place), &line.entry)) {
            return false;
        }
        sheet->line[sheet->lines++] = line;
    }
    return true;
}

static table_gives what_it_gives(sheet_call *call, const table_sheet *sheet,
                                 const table_line *line) {
    if (line->entry == SHEET_NONE) {
        return GIVES_NOTHING;
    }
    if (!sheet->nested.is_given) {
        return sheet->rows_of[line->entry].as_table == SHEET_NONE ? GIVES_ITEM : GIVES_TABLE;
    }
    sheet_cell cell = table_reading(call, &sheet->nested, line->place).cell;
    if (cell.kind == CELL_TEXT) {
        sheet_span word = sheet_trimmed(cell);
        return sheet_is_listed(word, u"true|yes|y|是|真")   ? GIVES_TABLE
               : sheet_is_listed(word, u"false|no|n|否|假") ? GIVES_ITEM
                                                            : GIVES_UNCLEAR;
    }
    double flag = cell.kind == CELL_NUMBER ? cell.number : 0;
    return flag == 1 ? GIVES_TABLE : flag == 0 ? GIVES_ITEM : GIVES_UNCLEAR;
}

static void link_lines(sheet_call *call, table_sheet *sheet) {
    for (size_t id = 0; id <= sheet->ids.count; id++) {
        sheet->rows_of[id] = (table_id_rows){SHEET_NONE, SHEET_NONE};
    }
    for (size_t i = sheet->lines; i-- > 0;) {
        table_line *line = &sheet->line[i];
        line->table = sheet->table.is_given ? line->table : sheet->ids.count;
        line->next = sheet->rows_of[line->table].as_table;
        sheet->rows_of[line->table].as_table = i;
    }
    for (size_t i = sheet->lines; i-- > 0;) {
        table_line *line = &sheet->line[i];
        line->gives = what_it_gives(call, sheet, line);
        if (line->gives == GIVES_ITEM || line->gives == GIVES_UNCLEAR) {
            sheet->rows_of[line->entry].as_item = i;
        }
    }
}

bool table_read_sheet(sheet_call *call, table_sheet *out) {
    *out = (table_sheet){.lines = 0};
    size_t places = 0, rows = 0;
    if (!open_lists(call, out, &places) || !check_not_bare(call, &out->rates, places) ||
        !check_not_bare(call, &out->entry, places)) {
        return false;
    }
    if (!odds_spend(call->job, WORK_PER_PLACE * (double)places)) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    out->header_end = find_header_end(call, out);
    for (size_t place = out->header_end; place < places; place++) {
        rows += is_a_row(out, place);
    }
    if (rows == 0) {
        return sheet_fail(call, SHEET_VALUE, TABLE_RATES, SHEET_NONE, PHRASE(MSG_NO_NUMBERS));
    }
    out->line = odds_alloc(call->job, rows, sizeof *out->line);
    if (!out->line) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    if (!check_headers(call, out) || !read_lines(call, out, places)) {
        return false;
    }
    out->rows_of = odds_alloc(call->job, out->ids.count + 1, sizeof *out->rows_of);
    if (!out->rows_of) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    link_lines(call, out);
    spread_lone_total(call, out);
    return call->job->work_left >= 0 || sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
}

/* Only for a word, and not in each cell of a what-if table. */
static size_t find_hint(sheet_call *call, const table_sheet *sheet, sheet_cell cell, bool is_item) {
    if (cell.kind != CELL_TEXT || call->job->questions > 1 ||
        !odds_spend(call->job, WORK_PER_HINT * (double)sheet->ids.count)) {
        return SHEET_NONE;
    }
    size_t best = SHEET_NONE, least = FARTHEST_HINT + 1;
    for (size_t id = 0; id < sheet->ids.count; id++) {
        table_id_rows rows = sheet->rows_of[id];
        size_t length = sheet->ids.id[id].length;
        if ((is_item ? rows.as_item : rows.as_table) != SHEET_NONE &&
            length < sheet_trimmed(cell).length + least && length < SHEET_LONGEST_WORD) {
            size_t distance = table_id_distance(&sheet->ids, id, cell);
            best = distance < least && 2 * distance < length ? id : best;
            least = best == id ? distance : least;
        }
    }
    return best;
}

static bool fail_unknown(sheet_call *call, const table_sheet *sheet, sheet_spot spot,
                         sheet_cell cell, bool is_item) {
    size_t from = sheet_said_so_far(call), hint = find_hint(call, sheet, cell, is_item);
    sheet_say_quoting(call, PHRASE(is_item ? MSG_TABLE_NO_SUCH_ITEM : MSG_TABLE_NO_SUCH_TABLE),
                      &cell);
    if (hint != SHEET_NONE) {
        sheet_say_quoting(call, PHRASE(MSG_TABLE_NEAREST_ID), &sheet->ids.id[hint].cell);
    }
    return sheet_fail_as_said(call, is_item ? SHEET_VALUE : SHEET_NUM, spot, from);
}

bool table_find_item(sheet_call *call, const table_sheet *sheet, sheet_spot spot, sheet_cell cell,
                     size_t *id) {
    if (!table_find_id(call, &sheet->ids, cell, id)) {
        return false;
    }
    if (table_is_item(sheet, *id)) {
        return true;
    }
    return *id != SHEET_NONE && sheet->rows_of[*id].as_table != SHEET_NONE
               ? sheet_fail_quoting(call, SHEET_VALUE, spot, PHRASE(MSG_TABLE_IS_A_TABLE), &cell)
               : fail_unknown(call, sheet, spot, cell, true);
}

bool table_find_table(sheet_call *call, const table_sheet *sheet, sheet_spot spot, sheet_cell cell,
                      size_t *id) {
    return table_find_id(call, &sheet->ids, cell, id) &&
           ((*id != SHEET_NONE && sheet->rows_of[*id].as_table != SHEET_NONE) ||
            fail_unknown(call, sheet, spot, cell, false));
}

/* Where there is no `table`, a root of 0 is how a blank cell arrives. */
bool table_find_root(sheet_call *call, const table_sheet *sheet, size_t *id) {
    const sheet_arg *root = &call->arg[TABLE_ROOT];
    sheet_spot spot = sheet_whole_argument(TABLE_ROOT);
    bool is_blank = !root->given || table_is_no_id(root->cell);
    if (sheet->table.is_given) {
        return is_blank ? sheet_fail_at(call, SHEET_VALUE, spot, PHRASE(MSG_TABLE_ROOT_NEEDED))
                        : table_find_table(call, sheet, spot, root->cell, id);
    }
    *id = sheet->ids.count;
    return is_blank || (root->cell.kind == CELL_NUMBER && root->cell.number == 0) ||
           sheet_fail_at(call, SHEET_VALUE, spot, PHRASE(MSG_TABLE_ROOT_WITHOUT_TABLE));
}
