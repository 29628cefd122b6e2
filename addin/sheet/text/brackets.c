#include "sheet/text/brackets.h"

static const uint16_t OPENING[] = u"([{【", CLOSING[] = u")]}】";

int sheet_bracket_step(uint16_t unit) {
    unit = sheet_narrow(unit);
    return (int)sheet_is_one_of(unit, OPENING) - (int)sheet_is_one_of(unit, CLOSING);
}

static bool are_a_pair(uint16_t opening, uint16_t closing) {
    size_t kind = 0;
    while (OPENING[kind] != sheet_narrow(opening)) {
        kind++;
    }
    return CLOSING[kind] == sheet_narrow(closing);
}

bool sheet_cut_brackets(sheet_span *rest, sheet_span *inside) {
    if (rest->length == 0 || sheet_bracket_step(rest->at[0]) != 1) {
        return false;
    }
    size_t end = 1;
    int depth = 1;
    while (end < rest->length && depth > 0) {
        depth += sheet_bracket_step(rest->at[end++]);
    }
    if (depth > 0 || !are_a_pair(rest->at[0], rest->at[end - 1])) {
        return false;
    }
    *inside = sheet_trim((sheet_span){rest->at + 1, end - 2});
    *rest = (sheet_span){rest->at + end, rest->length - end};
    return true;
}
