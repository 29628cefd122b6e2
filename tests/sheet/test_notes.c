/* What INFO must not say. The cases show only what it does. */
#include "sheet/formula.h"

#include <stdio.h>
#include <string.h>

static void check_silent(const char *formula, const char *words) {
    const char *said = formula_text(formula, SHEET_ENGLISH);
    if (!CHECK(*said && !strstr(said, words))) {
        printf("%s: %s\n", formula, said);
    }
}

static void rates_that_fill_the_total_have_no_total_row(void) {
    check_silent("COUPONINFO({0.2,0.3,0.5})", "total row");
    check_silent("COUPONINFO({2000,3000,5000},10000)", "total row");
    check_silent("COUPONINFO({20,30,50},\"sum\")", "total row");
    check_silent("ODDSINFO(LOOTMODEL(\"rates\",{0.2,0.3,0.5}))", "total row");
    CHECK_FORMULA("COUPONINFO({20,30,50},1000)", "~\"If it is a total row\"");
    CHECK_FORMULA("COUPONINFO({30,70,100},\"sum\")", "~\"If it is a total row\"");
}

static void large_weights_are_not_all_ids(void) {
    check_silent("COUPONINFO({999989,1,10},\"sum\")", "an id");
    check_silent("COUPONINFO({5000000,1,10},\"sum\")", "an id");
    check_silent("COUPONINFO({123456,23456,3456},\"sum\")", "an id");
    check_silent("COUPONINFO({3333,3333,3334},10000)", "an id");
    check_silent("COUPONINFO({1000,2000,4000},\"sum\")", "an id");
}

static void advice_fits_what_was_given(void) {
    check_silent("COUPONINFO({20,30,40,90},100)", "to 100");
    check_silent("COUPONINFO({60,70},100)", "out of 100");
    check_silent("COUPONINFO({0.6,0.7})", "The chance");
    check_silent("COUPONINFO({0.6,0.4,\"\",\"\",\"\",\"\"})", "blank");
    check_silent("COUPONINFO(0.5,100)", "drop the first");
    check_silent("DROPINFO(0.1,1,2.5)", "drop the first");
    check_silent("COUPONINFO({0.2,0.3},{1,1})", "drop the first");
    CHECK(!strstr(formula_cause("COUPONPROB(3,5,{1,2})", SHEET_ENGLISH), "drop the first"));
}

TEST_MAIN(TEST(rates_that_fill_the_total_have_no_total_row), TEST(large_weights_are_not_all_ids),
          TEST(advice_fits_what_was_given))
