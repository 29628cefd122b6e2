#include "sheet/functions/table/goal.h"

/* Whether the row at each of these places gives the item that has that place in TABLEITEMS. */
static bool are_rows_in_list_order(const table_sheet *sheet, const size_t *every, size_t first,
                                   size_t end) {
    for (size_t i = 0; first + i < end; i++) {
        const table_line *line = &sheet->line[i];
        if (i >= sheet->lines || line->place != first + i || line->gives != GIVES_ITEM ||
            line->entry != every[i]) {
            return false;
        }
    }
    return true;
}

/* Without `want`, a list of quantities has one for each item, after its headers. One that has room
 * for more may have been typed beside the rows instead, so both readings must agree. */
static bool check_one_for_each(sheet_call *call, const table_request *ask, const table_list *list,
                               const size_t *every) {
    size_t items = ask->reach->rolls.set.items, first = ask->places - items;
    bool is_exact = list->length == ask->places && !list->is_from_block;
    bool has_room = list->length > ask->places || list->is_from_block;
    return list->serves_all || is_exact ||
           (has_room && list->filled <= ask->places &&
            are_rows_in_list_order(&ask->reach->sheet, every, first, list->filled)) ||
           sheet_fail(call, SHEET_VALUE, list->slot, SHEET_NONE,
                      PHRASE(MSG_TABLE_NOT_ONE_FOR_EACH, (double)items));
}

static bool open_lists(sheet_call *call, table_request *ask, size_t *header_end) {
    if (!table_open_list(call, TABLE_WANT, &ask->want) ||
        !table_open_list(call, TABLE_NEED, &ask->need) ||
        !table_open_list(call, TABLE_HAVE, &ask->have) ||
        !table_line_up(call, (const table_list *[]){&ask->want, &ask->need, &ask->have}, 3,
                       &ask->places)) {
        return false;
    }
    size_t over_need = table_header_end(call, &ask->need);
    *header_end = ask->need.serves_all ? table_header_end(call, &ask->have) : over_need;
    if (ask->want.is_given && ask->want.serves_all && ask->places > *header_end + 1) {
        return sheet_fail(call, SHEET_VALUE, TABLE_WANT, SHEET_NONE,
                          PHRASE(MSG_TABLE_ONE_FOR_SEVERAL));
    }
    if (!ask->want.is_given) {
        ask->places = *header_end + ask->reach->rolls.set.items;
    } else if (ask->want.serves_all) {
        ask->places = *header_end + 1;
    }
    return true;
}

/* A blank in a list is 0, and a lone one is left off. */
static bool read_wish(sheet_call *call, const table_request *ask, size_t place, table_wish *wish) {
    *wish = (table_wish){.place = place, .need = ask->need.serves_all};
    return table_read_number(call, &ask->need, place, &wish->need) &&
           table_read_number(call, &ask->have, place, &wish->have);
}

static bool read_wanted(sheet_call *call, table_request *ask, size_t place, bool *is_named) {
    table_wish wish;
    sheet_cell cell = table_cell(&ask->want, place);
    sheet_spot spot = table_spot(&ask->want, place);
    if (!read_wish(call, ask, place, &wish)) {
        return false;
    }
    if (table_is_no_id(cell)) {
        return ask->need.serves_all || wish.need == 0 ||
               sheet_fail_at(call, SHEET_VALUE, spot, PHRASE(MSG_TABLE_NEED_WITHOUT_ITEM));
    }
    if (!table_find_item(call, &ask->reach->sheet, spot, cell, &wish.id)) {
        return false;
    }
    if (is_named[wish.id]) {
        return (ask->need.serves_all && ask->have.serves_all) ||
               sheet_fail_at(call, SHEET_VALUE, spot, PHRASE(MSG_TABLE_WANTED_TWICE));
    }
    is_named[wish.id] = true;
    ask->wish[ask->wishes++] = wish;
    return true;
}

/* Where `want` is a column of the sheet itself, the sheet's header rows run across it. */
static size_t header_end_of_want(const table_request *ask, size_t header_end) {
    const table_sheet *sheet = &ask->reach->sheet;
    bool is_in_sheet = ask->want.is_from_block && sheet->rates.is_from_block &&
                       ask->want.value->rows > 1 &&
                       ask->want.value->rows == sheet->rates.value->rows;
    return is_in_sheet && sheet->header_end > header_end ? sheet->header_end : header_end;
}

/* A header never names an item: such a row is read, whatever stands beside it. */
static bool read_every_wanted(sheet_call *call, table_request *ask, size_t header_end) {
    const table_sheet *sheet = &ask->reach->sheet;
    bool *is_named = odds_alloc(call->job, sheet->ids.count, sizeof *is_named);
    if (!is_named) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    bool ok = true;
    size_t headers = header_end_of_want(ask, header_end);
    for (size_t place = ask->want.serves_all ? header_end : 0; ok && place < ask->places; place++) {
        size_t id = SHEET_NONE;
        ok = place >= headers ||
             table_find_id(call, &sheet->ids, table_cell(&ask->want, place), &id);
        if (ok && (place >= headers || table_is_item(sheet, id))) {
            ok = read_wanted(call, ask, place, is_named);
        }
    }
    return ok;
}

static bool want_every_item(sheet_call *call, table_request *ask, size_t header_end) {
    const size_t *every = table_list_items(call, ask->reach);
    bool ok = every && check_one_for_each(call, ask, &ask->need, every) &&
              check_one_for_each(call, ask, &ask->have, every);
    for (size_t place = header_end; ok && place < ask->places; place++) {
        ok = read_wish(call, ask, place, &ask->wish[ask->wishes]);
        ask->wish[ask->wishes++].id = every[place - header_end];
    }
    return ok;
}

static bool read_wishes(sheet_call *call, table_request *ask, size_t header_end) {
    ask->wish = odds_alloc(call->job, ask->reach->sheet.ids.count, sizeof *ask->wish);
    return ask->wish
               ? (ask->want.is_given ? read_every_wanted : want_every_item)(call, ask, header_end)
               : sheet_fail_status(call, ODDS_NO_MEMORY);
}

static bool count_wishes(sheet_call *call, table_request *ask) {
    for (const table_wish *wish = ask->wish; wish < ask->wish + ask->wishes; wish++) {
        ask->wanted += wish->need > 0;
        ask->finished += wish->need > 0 && wish->have >= wish->need;
    }
    if (ask->wishes == 0 && !ask->want.is_given) {
        return sheet_fail(call, SHEET_NUM, TABLE_ROOT, SHEET_NONE, PHRASE(MSG_TABLE_NO_ITEMS));
    }
    if (ask->wanted == 0) {
        return sheet_fail(call, SHEET_NUM, ask->wishes > 0 ? TABLE_NEED : TABLE_WANT, SHEET_NONE,
                          PHRASE(MSG_TABLE_NONE_WANTED));
    }
    const sheet_arg *any = &call->arg[TABLE_ANY];
    if (any->given && any->number > (double)ask->wanted) {
        return sheet_fail(call, SHEET_NUM, TABLE_ANY, SHEET_NONE,
                          PHRASE(MSG_TABLE_ANY_TOO_MANY, (double)ask->wanted));
    }
    ask->goal = any->given ? (size_t)any->number : ask->wanted;
    return true;
}

table_request *table_read_request(sheet_call *call) {
    table_request *ask = odds_alloc(call->job, 1, sizeof *ask);
    if (!ask) {
        sheet_fail_status(call, ODDS_NO_MEMORY);
        return NULL;
    }
    size_t header_end = 0;
    ask->reach = table_open_at_root(call, &ask->root);
    bool ok = ask->reach && open_lists(call, ask, &header_end) &&
              read_wishes(call, ask, header_end) && count_wishes(call, ask);
    return ok ? ask : NULL;
}
