/* Cells are kept as they were typed, so that a later `blank`, `zero`, `min` or `total` does to the
 * model what it would have done to the sheet. An item in `want` that `root` does not reach gets one
 * row at rate 0 in a spare table: it is then still an item, which never drops. */
#include "sheet/functions/table/text.h"

#include "sheet/model/spell.h"

#include <string.h>

enum { LONGEST_SPARE_NAME = 32 };

typedef struct {
    sheet_call *call;
    const table_request *ask;
    const table_sheet *sheet;
    uint16_t spare_name[LONGEST_SPARE_NAME];
    sheet_cell spare;
} speller;

static const sheet_cell BLANK = {.kind = CELL_EMPTY};

/* Text that is a plain number becomes one, as in every model. */
static sheet_cell as_read(sheet_call *call, sheet_cell cell) {
    sheet_reading reading = sheet_interpret(call, cell);
    return reading.is_share || reading.has_doubtful_point ? cell : reading.cell;
}

static bool is_taken(const speller *s, size_t id) {
    return id != SHEET_NONE && (s->sheet->rows_of[id].as_item != SHEET_NONE ||
                                s->ask->reach->rolls.as_table[id] != SHEET_NONE);
}

/* "unreached", or that with a number, so that it is no other id of the model's. */
static bool name_spare_table(speller *s) {
    static const uint16_t STEM[] = u"unreached";
    size_t stem = sizeof STEM / sizeof *STEM - 1, id = 0;
    memcpy(s->spare_name, STEM, sizeof STEM);
    for (size_t number = 0; number == 0 || is_taken(s, id); number++) {
        size_t length = stem;
        for (size_t rest = number; rest > 0; rest /= 10) {
            s->spare_name[length++] = (uint16_t)('0' + rest % 10);
        }
        s->spare = sheet_text(s->spare_name, length);
        if (!table_find_id(s->call, &s->sheet->ids, s->spare, &id)) {
            return false;
        }
    }
    return true;
}

static sheet_cell total_of(const speller *s, const table_line *line) {
    double total = s->ask->reach->rolls.total[line - s->sheet->line];
    return total > 0 ? sheet_number(total) : sheet_text(u"sum", 3);
}

/* `above` is the row that was spelled before, or NULL. */
static sheet_cell cell_of_row(const speller *s, const table_list *list, const table_line *line,
                              const table_line *above) {
    switch (list->slot) {
    case TABLE_TABLE:
        return above && above->table == line->table ? BLANK : s->sheet->ids.id[line->table].cell;
    case TABLE_ENTRY:
        return line->gives == GIVES_NOTHING ? BLANK
               : line->gives == GIVES_ITEM  ? table_item_cell(s->sheet, line->entry)
                                            : table_cell(list, line->place);
    case TABLE_NESTED:
        return sheet_number(line->gives == GIVES_TABLE);
    case TABLE_TOTAL:
        return total_of(s, line);
    default:
        return as_read(s->call, table_cell(list, line->place));
    }
}

static sheet_cell cell_of_spare_row(const speller *s, const table_list *list, size_t id) {
    return list->slot == TABLE_TABLE   ? s->spare
           : list->slot == TABLE_ENTRY ? table_item_cell(s->sheet, id)
           : list->slot == TABLE_RATES ? sheet_number(0)
                                       : BLANK;
}

static void spell_column(const speller *s, const table_list *list) {
    const table_reach *reach = s->ask->reach;
    const table_line *above = NULL, *end = s->sheet->line + s->sheet->lines;
    for (const table_line *line = s->sheet->line; line < end && !s->call->voice->is_too_long;
         line++) {
        if (table_is_reached(reach, line)) {
            sheet_say_text(s->call, above ? "," : "{");
            sheet_spell_cell(s->call, cell_of_row(s, list, line, above));
            above = line;
        }
    }
    for (size_t i = 0; i < s->ask->wishes; i++) {
        if (reach->rolls.as_item[s->ask->wish[i].id] == SHEET_NONE) {
            sheet_say_text(s->call, ",");
            sheet_spell_cell(s->call, cell_of_spare_row(s, list, s->ask->wish[i].id));
        }
    }
    sheet_say_text(s->call, "}");
}

/* A row that is reached, if all such rows have its total. */
static const table_line *with_common_total(const speller *s) {
    const table_reach *reach = s->ask->reach;
    size_t first = s->sheet->rows_of[s->ask->root].as_table;
    for (size_t i = 0; i < s->sheet->lines; i++) {
        if (table_is_reached(reach, &s->sheet->line[i]) &&
            reach->rolls.total[i] != reach->rolls.total[first]) {
            return NULL;
        }
    }
    return &s->sheet->line[first];
}

static void spell_list(const speller *s, const table_list *list) {
    if (!list->is_given) {
        return;
    }
    sheet_spell_name(s->call, list->slot);
    sheet_spell_comma(s->call);
    const table_line *common = list->slot == TABLE_TOTAL ? with_common_total(s) : NULL;
    bool may_be_lone =
        list->slot == TABLE_GROUPS || list->slot == TABLE_MIN || list->slot == TABLE_MAX;
    if (common) {
        sheet_spell_cell(s->call, total_of(s, common));
    } else if (may_be_lone && !list->value->read) {
        sheet_spell_cell(s->call, as_read(s->call, table_cell(list, 0)));
    } else {
        spell_column(s, list);
    }
}

/* Headers and blanks keep their places, so that a list that is given later lines up with these. */
static void spell_wishes(const speller *s, const table_list *list) {
    sheet_call *call = s->call;
    if (!list->is_given || (list->serves_all && list->filled == 0)) {
        return;
    }
    size_t places = list->serves_all ? 1 : s->ask->places;
    sheet_spell_name(call, list->slot);
    sheet_say_text(call, places > 1 ? ",{" : ",");
    for (size_t place = 0; place < places && !call->voice->is_too_long; place++) {
        bool is_header =
            list->slot == TABLE_WANT && !list->serves_all && place < s->ask->wish->place;
        sheet_cell cell = is_header ? BLANK : table_cell(list, place);
        sheet_say_text(call, place > 0 ? "," : "");
        sheet_spell_cell(call, list->slot == TABLE_WANT ? cell : as_read(call, cell));
    }
    sheet_say_text(call, places > 1 ? "}" : "");
}

bool table_spell(sheet_call *call, const table_request *ask) {
    const table_sheet *sheet = &ask->reach->sheet;
    speller s = {.call = call, .ask = ask, .sheet = sheet};
    if (!name_spare_table(&s)) {
        return false;
    }
    const table_list *lists[] = {&sheet->table, &sheet->entry,  &sheet->nested, &sheet->rates,
                                 &sheet->total, &sheet->groups, &sheet->min,    &sheet->max};
    for (size_t i = 0; i < sizeof lists / sizeof(table_list *); i++) {
        spell_list(&s, lists[i]);
    }
    sheet_spell_argument(call, TABLE_BLANK);
    if (ask->reach->rolls.zeros_share) {
        sheet_spell_name(call, TABLE_ZERO);
        sheet_say_text(call, ",\"share\"");
    }
    if (sheet->table.is_given) {
        sheet_spell_argument(call, TABLE_ROOT);
    }
    spell_wishes(&s, &ask->want);
    spell_wishes(&s, &ask->need);
    spell_wishes(&s, &ask->have);
    sheet_spell_argument(call, TABLE_ANY);
    return true;
}
