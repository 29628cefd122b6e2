#include "core/family/pack/pack_oracle.h"

#include <math.h>
#include <mpfr.h>

enum { BITS = 256, SIDE = PACK_ORACLE_KINDS + 1 };

typedef mpfr_t table[SIDE][SIDE];

static void start_table(table t, int side) {
    for (int i = 0; i < side * side; i++) {
        mpfr_init2(t[i / side][i % side], BITS);
        mpfr_set_zero(t[i / side][i % side], 1);
    }
}

static void end_table(table t, int side) {
    for (int i = 0; i < side * side; i++) {
        mpfr_clear(t[i / side][i % side]);
    }
}

/* at[pieces][fresh] is the chance that the slots so far hold so many pieces, so many of them new.
 */
static void open_slot(table at, const pack_rules *rules, int slots, int missing) {
    mpfr_t filled, part;
    mpfr_inits2(BITS, filled, part, NULL);
    for (int pieces = slots; pieces >= 0; pieces--) {
        for (int fresh = 0; fresh <= pieces && fresh <= missing; fresh++) {
            if (mpfr_zero_p(at[pieces][fresh])) {
                continue;
            }
            int others = (int)rules->kinds - pieces;
            mpfr_mul_d(filled, at[pieces][fresh], rules->fill, MPFR_RNDN);
            mpfr_set_d(part, rules->fill, MPFR_RNDN);
            mpfr_ui_sub(part, 1, part, MPFR_RNDN);
            mpfr_mul(at[pieces][fresh], at[pieces][fresh], part, MPFR_RNDN);
            mpfr_div_si(filled, filled, others, MPFR_RNDN);
            for (int is_new = 0; is_new < 2; is_new++) {
                mpfr_ptr to = at[pieces + 1][fresh + is_new];
                mpfr_mul_si(part, filled, is_new ? missing - fresh : others - missing + fresh,
                            MPFR_RNDN);
                mpfr_add(to, to, part, MPFR_RNDN);
            }
        }
    }
    mpfr_clears(filled, part, NULL);
}

/* States count the pieces found. The last is done. Returns their number. */
static int start_moves(table moves, const pack_rules *rules) {
    int last = (int)(rules->goal - rules->have), size = (int)rules->size;
    start_table(moves, last + 1);
    mpfr_set_ui(moves[last][last], 1, MPFR_RNDN);
    for (int found = 0; found < last; found++) {
        static table at;
        start_table(at, size + 1);
        mpfr_set_ui(at[0][0], 1, MPFR_RNDN);
        for (int slots = 0; slots < size; slots++) {
            open_slot(at, rules, slots, (int)(rules->kinds - rules->have) - found);
        }
        for (int pieces = 0; pieces <= size; pieces++) {
            for (int fresh = 0; fresh <= pieces; fresh++) {
                mpfr_ptr to = moves[found][found + fresh < last ? found + fresh : last];
                mpfr_add(to, to, at[pieces][fresh], MPFR_RNDN);
            }
        }
        end_table(at, size + 1);
    }
    return last + 1;
}

/* E T = 1 + E T' and E T^2 = 2 E T - 1 + E T'^2, where ' is the state after a pack. */
odds_moments pack_oracle_moments(const pack_rules *rules) {
    static table moves;
    int side = start_moves(moves, rules);
    mpfr_t mean[SIDE], square[SIDE], leave;
    mpfr_init2(leave, BITS);
    for (int i = side - 1; i >= 0; i--) {
        mpfr_inits2(BITS, mean[i], square[i], NULL);
        mpfr_set_si(mean[i], i < side - 1, MPFR_RNDN);
        mpfr_neg(square[i], mean[i], MPFR_RNDN);
        mpfr_set_si(leave, i == side - 1, MPFR_RNDN);
        for (int j = i + 1; j < side; j++) {
            mpfr_add(leave, leave, moves[i][j], MPFR_RNDN);
            mpfr_fma(mean[i], moves[i][j], mean[j], mean[i], MPFR_RNDN);
            mpfr_fma(square[i], moves[i][j], square[j], square[i], MPFR_RNDN);
        }
        mpfr_div(mean[i], mean[i], leave, MPFR_RNDN);
        mpfr_add(square[i], square[i], mean[i], MPFR_RNDN);
        mpfr_add(square[i], square[i], mean[i], MPFR_RNDN);
        mpfr_div(square[i], square[i], leave, MPFR_RNDN);
    }
    mpfr_fms(leave, mean[0], mean[0], square[0], MPFR_RNDN);
    odds_moments exact = {mpfr_get_d(mean[0], MPFR_RNDN), sqrt(fabs(mpfr_get_d(leave, MPFR_RNDN)))};
    for (int i = 0; i < side; i++) {
        mpfr_clears(mean[i], square[i], NULL);
    }
    mpfr_clear(leave);
    end_table(moves, side);
    return exact;
}

/* Multiplies the first `rows` rows of `left` by `right`, in place. Both are upper triangles. */
static void multiply(table left, table right, int rows, int side) {
    mpfr_t sum;
    mpfr_init2(sum, BITS);
    for (int i = 0; i < rows; i++) {
        for (int j = side - 1; j >= i; j--) {
            mpfr_set_zero(sum, 1);
            for (int k = i; k <= j; k++) {
                mpfr_fma(sum, left[i][k], right[k][j], sum, MPFR_RNDN);
            }
            mpfr_set(left[i][j], sum, MPFR_RNDN);
        }
    }
    mpfr_clear(sum);
}

odds_tails pack_oracle_tails(const pack_rules *rules, double packs) {
    static table moves, at;
    int side = start_moves(moves, rules);
    start_table(at, side);
    mpfr_set_ui(at[0][0], 1, MPFR_RNDN);
    for (int64_t left = (int64_t)packs; left > 0; left /= 2) {
        if (left % 2) {
            multiply(at, moves, 1, side);
        }
        multiply(moves, moves, side, side);
    }
    for (int j = 1; j < side - 1; j++) {
        mpfr_add(at[0][0], at[0][0], at[0][j], MPFR_RNDN);
    }
    odds_tails exact = {mpfr_get_d(at[0][side - 1], MPFR_RNDN), mpfr_get_d(at[0][0], MPFR_RNDN)};
    end_table(moves, side);
    end_table(at, side);
    return exact;
}

/* At least r of m pieces are still missing with chance
 *     sum over j >= r of (-1)^(j - r) C(j - 1, r - 1) C(m, j) q(j)^packs,
 * where q(j) is the chance that a pack holds none of j given pieces. */
odds_tails pack_oracle_album_tails(const pack_rules *rules, double packs) {
    long kinds = (long)rules->kinds, size = (long)rules->size;
    long m = kinds - (long)rules->have, r = kinds - (long)rules->goal + 1;
    mpfr_t q, ways, term, sum;
    mpfr_inits2(1100 + 2 * m, q, ways, term, sum, NULL);
    mpfr_set_ui(q, 1, MPFR_RNDN);
    mpfr_set_ui(ways, 1, MPFR_RNDN);
    mpfr_set_zero(sum, 1);
    for (long j = 1; j <= m && j <= kinds - size; j++) {
        mpfr_mul_si(q, q, kinds - size - j + 1, MPFR_RNDN);
        mpfr_div_si(q, q, kinds - j + 1, MPFR_RNDN);
        mpfr_mul_si(ways, ways, (m - j + 1) * (j > r ? 1 - j : 1), MPFR_RNDN);
        mpfr_div_si(ways, ways, j * (j > r ? j - r : 1), MPFR_RNDN);
        if (j >= r) {
            mpfr_pow_ui(term, q, (unsigned long)packs, MPFR_RNDN);
            mpfr_fma(sum, ways, term, sum, MPFR_RNDN);
            if (j > r && mpfr_get_exp(term) + mpfr_get_exp(ways) < -1100) {
                break;
            }
        }
    }
    mpfr_ui_sub(term, 1, sum, MPFR_RNDN);
    odds_tails exact = {mpfr_get_d(term, MPFR_RNDN), mpfr_get_d(sum, MPFR_RNDN)};
    mpfr_clears(q, ways, term, sum, NULL);
    return exact;
}
