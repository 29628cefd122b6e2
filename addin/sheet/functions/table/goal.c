#include "sheet/functions/table/goal.h"

/* Without `want`, a list of quantities has one for each item, after its headers. */
static bool check_default_length(sheet_call *call, const table_list *list, size_t header_end,
                                 size_t items) {
    bool fits = list->filled <= header_end + items &&
                (list->length >= header_end + items || list->is_from_block);
    return list->serves_all || fits ||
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
    if (ask->want.is_given) {
        ask->places =
            ask->want.serves_all && ask->places <= *header_end ? *header_end + 1 : ask->places;
        return true;
    }
    size_t items = ask->reach->rolls.set.items;
    ask->places = *header_end + items;
    return check_default_length(call, &ask->need, *header_end, items) &&
           check_default_length(call, &ask->have, *header_end, items);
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

static bool read_wishes(sheet_call *call, table_request *ask, size_t header_end) {
    size_t ids = ask->reach->sheet.ids.count;
    bool *is_named = odds_alloc(call->job, ids, sizeof *is_named);
    ask->wish = odds_alloc(call->job, ids, sizeof *ask->wish);
    if (!is_named || !ask->wish) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    const size_t *every = ask->want.is_given ? NULL : table_list_items(call, ask->reach);
    bool ok = ask->want.is_given || every;
    for (size_t place = header_end; ok && place < ask->places; place++) {
        if (every) {
            ok = read_wish(call, ask, place, &ask->wish[ask->wishes]);
            ask->wish[ask->wishes++].id = every[place - header_end];
        } else {
            ok = read_wanted(call, ask, place, is_named);
        }
    }
    return ok;
}

/* At the head of a block's column, one need may be meant for every item, or for the first alone. */
static bool check_need_column(sheet_call *call, const table_request *ask) {
    const table_list *need = &ask->need;
    return !need->is_from_block || need->serves_all || need->value->columns > 1 ||
           ask->wishes < 2 || need->filled != ask->wish[0].place + 1 ||
           sheet_fail_at(call, SHEET_VALUE, table_spot(need, ask->wish[0].place),
                         PHRASE(MSG_MODELS_FIRST_CELL_ALONE));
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
              read_wishes(call, ask, header_end) && check_need_column(call, ask) &&
              count_wishes(call, ask);
    return ok ? ask : NULL;
}
