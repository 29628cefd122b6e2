/* Functions whose last arguments repeat, and the long texts that models are. */
#include "xll/stand_in.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT = 32767 };

static xloper *call(const char *name, const xloper *const *arguments, size_t count) {
    const host_function *function = host_find(name, strlen(name));
    return EXPECT(function != NULL) ? host_call(function, arguments, count)
                                    : xloper_clone(&XL_ERROR(xlerrName));
}

static bool has_mean(const xloper *model, double mean) {
    xloper *answer = call("ODDSEXP", &model, 1);
    bool has_it = xloper_same_bits(answer, &XL_NUMBER(mean));
    free(answer);
    return has_it;
}

static void every_registered_value_arrives(void) {
    xloper amounts[HOST_MOST_ARGUMENTS];
    const xloper *arguments[HOST_MOST_ARGUMENTS];
    for (size_t count = 1; count <= HOST_MOST_ARGUMENTS; count++) {
        amounts[count - 1] = XL_NUMBER((double)count);
        arguments[count - 1] = &amounts[count - 1];
        xloper *sum = call("ODDSSUM", arguments, count);
        EXPECT(has_mean(sum, (double)(count * (count + 1)) / 2));
        free(sum);
    }
}

/* A name with nothing after it is a fault, and one with an empty value is left off. */
static void only_omitted_values_are_dropped_and_only_from_the_end(void) {
    const char *last = "DROPMODEL(\"rate\",0.5,\"need\",2)",
               *plain = "~\"DROPMODEL(\"\"rate\"\",0.5)\"";
    EXPECT(gives_with(last, 3, (xloper){.xltype = xltypeMissing}, "~\"#VALUE!\""));
    EXPECT(gives_with(last, 3, (xloper){.val.str = L"", .xltype = xltypeStr}, plain));
    EXPECT(gives_with(last, 3, (xloper){.xltype = xltypeNil}, "~\"need\"\",0)\""));
    EXPECT(formula_gives("ODDSEXP(DROPMODEL(\"need\",,\"rate\",0.5))", "2"));
}

/* Each rate adds "1," to the text. */
static xloper *model_with_rates(xloper *rates, INT32 count) {
    return call("COUPONMODEL",
                (const xloper *[]){&(xloper){.val.str = L"\5rates", .xltype = xltypeStr},
                                   &XL_ARRAY(rates, count, 1),
                                   &(xloper){.val.str = L"\5total", .xltype = xltypeStr},
                                   &(xloper){.val.str = L"\3sum", .xltype = xltypeStr},
                                   &(xloper){.val.str = L"\3any", .xltype = xltypeStr},
                                   &XL_NUMBER(1)},
                6);
}

static void the_longest_model_goes_out_and_comes_back(void) {
    xloper *rates = new_whole_column();
    for (size_t i = 0; i < LONGEST_TEXT; i++) {
        rates[i] = XL_NUMBER(1);
    }
    xloper *two = model_with_rates(rates, 2);
    INT32 spare = LONGEST_TEXT - two->val.str[0], count = 2 + spare / 2;
    rates[0] = XL_NUMBER(spare % 2 ? 10 : 1);
    xloper *longest = model_with_rates(rates, count), *longer = model_with_rates(rates, count + 1);
    EXPECT(longest->xltype == xltypeStr && longest->val.str[0] == LONGEST_TEXT);
    EXPECT(has_mean(longest, 1));
    EXPECT(gives_with("ODDSEXP(0)", 0, *longer, "#NUM!"));
    free(longer);
    free(longest);
    free(two);
    free(rates);
}

void test_repeats(void) {
    RUN(every_registered_value_arrives);
    RUN(only_omitted_values_are_dropped_and_only_from_the_end);
    RUN(the_longest_model_goes_out_and_comes_back);
}
