/* TABLERATE, TABLEYIELD and TABLEITEMS. */
#include "sheet/functions/table/reach.h"
#include "sheet/read/arguments.h"

/* Kept for all the cells of a what-if table. */
typedef struct {
    table_reach *reach;
    table_odds *odds;
} prepared;

static table_reach *open_all_tables(sheet_call *call) {
    table_reach *reach = table_open(call);
    for (size_t id = 0; reach && id <= reach->sheet.ids.count; id++) {
        table_explore(call, reach, id);
    }
    return reach;
}

/* A broken root is no failure yet, so that the cells of a what-if table need not each find it. */
static table_reach *open_one_root(sheet_call *call) {
    table_reach *reach = table_open(call);
    size_t root = 0;
    if (reach && table_find_root(call, &reach->sheet, &root)) {
        table_explore(call, reach, root);
    }
    return reach;
}

static bool prepare(sheet_call *call, table_measure measure) {
    table_reach *reach =
        (sheet_is_what_if(call, TABLE_ROOT) ? open_all_tables : open_one_root)(call);
    if (!reach) {
        return false;
    }
    prepared *tables = odds_alloc(call->job, 1, sizeof *tables);
    table_odds *odds = table_odds_for(call->job, &reach->rolls.set, measure);
    if (!tables || !odds) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    *tables = (prepared){reach, odds};
    call->as_read = tables;
    call->has_model = true;
    return true;
}

static bool ask(sheet_call *call, const prepared *tables) {
    table_reach *reach = tables->reach;
    size_t root = 0, id = 0;
    if (!table_find_root(call, &reach->sheet, &root) || !table_check_sound(call, reach, root) ||
        !table_find_item(call, &reach->sheet, sheet_whole_argument(TABLE_ITEM),
                         call->arg[TABLE_ITEM].cell, &id)) {
        return false;
    }
    size_t item = reach->rolls.as_item[id], table = reach->rolls.as_table[root];
    double value = 0;
    return (item >= reach->rolls.set.items ||
            sheet_check(call, table_odds_at(tables->odds, call->job, item, table, &value))) &&
           sheet_give_number(call, value);
}

static bool answer(sheet_call *call, table_measure measure) {
    return (call->has_model || prepare(call, measure)) && ask(call, call->as_read);
}

bool fn_tablerate(sheet_call *call) {
    return answer(call, TABLE_CHANCE_OF_ANY);
}

bool fn_tableyield(sheet_call *call) {
    return answer(call, TABLE_MEAN_QUANTITY);
}

enum { ITEM, RATE, YIELD, COLUMNS };

bool fn_tableitems(sheet_call *call) {
    size_t root = 0;
    const table_reach *reach = table_open_at_root(call, &root);
    const size_t *id = reach ? table_list_items(call, reach) : NULL;
    if (!id) {
        return false;
    }
    const table_set *set = &reach->rolls.set;
    if (set->items == 0) {
        return sheet_fail(call, SHEET_NUM, TABLE_ROOT, SHEET_NONE, PHRASE(MSG_TABLE_NO_ITEMS));
    }
    double *rate = odds_alloc(call->job, set->items, 2 * sizeof *rate);
    sheet_cell *cells = odds_alloc(call->job, set->items, COLUMNS * sizeof *cells);
    if (!rate || !cells) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    double *yield = rate + set->items;
    if (!sheet_check(call, table_rates(call->job, set, rate)) ||
        !sheet_check(call, table_yields(call->job, set, yield))) {
        return false;
    }
    for (size_t i = 0; i < set->items; i++) {
        size_t item = reach->rolls.as_item[id[i]];
        cells[COLUMNS * i + ITEM] = table_item_cell(&reach->sheet, id[i]);
        cells[COLUMNS * i + RATE] = sheet_number(rate[item]);
        cells[COLUMNS * i + YIELD] = sheet_number(yield[item]);
    }
    return sheet_give_cells(call, cells, set->items, COLUMNS);
}
