/* Opening the add-in in hosts of several kinds, and removing it. */
#include "xll/stand_in.h"

#include <stdlib.h>

static void the_add_in_manager_gets_a_name(void) {
    xloper *(WINAPI * ask)(xloper *) =
        (xloper * (WINAPI *)(xloper *))(any_function *)host_export("xlAddInManagerInfo12");
    xloper name = {.val.str = L"\10LootOdds", .xltype = xltypeStr};
    EXPECT(xloper_same_bits(ask(&XL_NUMBER(1)), &name));
    EXPECT(xloper_same_bits(ask(&(xloper){.val.w = 1, .xltype = xltypeInt}), &name));
    EXPECT(xloper_same_bits(ask(&XL_NUMBER(2)), &XL_ERROR(xlerrValue)));
}

static bool wizard_speaks(bool chinese) {
    bool all = addin->function_count > 0 && addin->alerts == 0;
    for (size_t i = 0; i < addin->function_count; i++) {
        const host_function *function = &addin->functions[i];
        EXPECT(function->uses == 1);
        if (!(chinese ? function->is_chinese : function->is_english)) {
            printf("  %s is described in the wrong language\n", function->name);
            all = false;
        }
    }
    return all;
}

static void every_function_is_registered_in_english(void) {
    reopen(PLAIN_EXCEL);
    EXPECT(wizard_speaks(false));
    printf("  %zu functions\n", addin->function_count);
}

static void a_chinese_excel_or_windows_gets_chinese(void) {
    reopen((host_setting){.country = CHINA, .windows = ENGLISH});
    EXPECT(wizard_speaks(true));
    reopen((host_setting){.windows = CHINESE});
    EXPECT(wizard_speaks(true));
    for (size_t i = 0; i < linux_chinese.count; i++) {
        xloper *answer = host_evaluate(linux_chinese.rows[i].formula);
        EXPECT(gives(&linux_chinese.rows[i], answer));
        free(answer);
    }
}

static void a_callback_that_is_handed_over_is_used(void) {
    reopen((host_setting){.windows = ENGLISH, .hands_over_callback = true});
    EXPECT(wizard_speaks(false));
    EXPECT(addin->calls_through_handed_callback > addin->function_count);
}

static void a_refused_registration_is_reported_once(void) {
    reopen((host_setting){.country = USA, .windows = ENGLISH, .has_long_path = true});
    EXPECT(addin->function_count == 0 && addin->alerts == 1);
}

static void a_host_without_alerts_gets_a_message_box(void) {
    reopen((host_setting){.windows = ENGLISH, .has_long_path = true, .has_few_services = true});
    EXPECT(addin->alerts == 0 && addin->message_boxes == 1);
}

static void a_host_without_a_callback_gets_a_message_box(void) {
    reopen((host_setting){.windows = CHINESE, .has_no_callback = true});
    EXPECT(addin->function_count == 0 && addin->message_boxes == 1);
    EXPECT(host_run_command("xlAutoRemove") == 1);
}

static size_t functions_left(void) {
    size_t left = 0;
    for (size_t i = 0; i < addin->function_count; i++) {
        const host_function *it = &addin->functions[i];
        left += it->is_listed || it->has_name || it->uses > 0;
    }
    return left;
}

static void removal_leaves_no_name_though_it_was_opened_twice(void) {
    reopen(PLAIN_EXCEL);
    EXPECT(host_run_command("xlAutoClose") == 1 && host_run_command("xlAutoOpen") == 1);
    EXPECT(functions_left() == addin->function_count);
    EXPECT(host_run_command("xlAutoRemove") == 1 && functions_left() == 0);
    EXPECT(host_run_command("xlAutoOpen") == 1 && wizard_speaks(false));
    EXPECT(host_run_command("xlAutoRemove") == 1 && functions_left() == 0);
}

void test_life(void) {
    RUN(every_function_is_registered_in_english);
    RUN(the_add_in_manager_gets_a_name);
    RUN(a_chinese_excel_or_windows_gets_chinese);
    RUN(a_callback_that_is_handed_over_is_used);
    RUN(a_refused_registration_is_reported_once);
    RUN(a_host_without_alerts_gets_a_message_box);
    RUN(a_host_without_a_callback_gets_a_message_box);
    RUN(removal_leaves_no_name_though_it_was_opened_twice);
}
