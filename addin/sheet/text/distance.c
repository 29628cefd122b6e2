#include "sheet/text/distance.h"

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(sheet_span a, size_t i, sheet_span b, size_t j) {
    return sheet_fold(a.at[i]) == sheet_fold(b.at[j]);
}

size_t sheet_edit_distance(sheet_span a, sheet_span b) {
    size_t rows = lesser(a.length, SHEET_LONGEST_WORD),
           columns = lesser(b.length, SHEET_LONGEST_WORD);
    uint8_t distance[SHEET_LONGEST_WORD + 1][SHEET_LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = lesser(distance[i - 1][j], distance[i][j - 1]) + 1;
                best =
                    lesser(best, (size_t)distance[i - 1][j - 1] + !same_letter(a, i - 1, b, j - 1));
            }
            if (i > 1 && j > 1 && same_letter(a, i - 1, b, j - 2) &&
                same_letter(a, i - 2, b, j - 1)) {
                best = lesser(best, (size_t)distance[i - 2][j - 2] + 1);
            }
            distance[i][j] = (uint8_t)best;
        }
    }
    return distance[rows][columns];
}
