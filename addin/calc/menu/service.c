#include "calc/menu/service.h"

#include "calc/menu/box.h"
#include "calc/menu/document.h"

#include <stdlib.h>

enum { JOB_EXECUTOR, JOB };

/* com.sun.star.system.SystemShellExecuteFlags.URIS_ONLY */
enum { URIS_ONLY = 2 };

typedef struct {
    calc_object object;
    uno_Interface *services;
} menu;

/* Enough of a workbook to say a message in the language of LibreOffice's interface. */
static check_workbook speaker(calc_office *office) {
    uno_Interface *settings = calc_create(office, "com.sun.star.configuration.DefaultProvider");
    const calc_locale *locale =
        calc_as_struct(calc_call(office, settings, "lang.XLocalizable::getLocale"));
    return (check_workbook){.language = locale ? calc_language_of(locale) : SHEET_ENGLISH};
}

static bool say_explanation(check_text *to, calc_document *document) {
    check_place place;
    if (!calc_find_cursor(&document->view, &place) ||
        (size_t)place.sheet >= document->book.sheet_count) {
        return false;
    }
    check_explain(to, &document->book, place);
    return true;
}

static bool say_report(check_text *to, calc_document *document) {
    check_report *report = calc_check_document(document);
    if (!report) {
        return false;
    }
    check_say_report(to, report);
    check_free(report);
    return true;
}

static bool say_manual(check_text *to, calc_office *office) {
    uno_Interface *packages = CALC_OBJECT(
        office, calc_as_object(calc_property(office, office->services, "DefaultContext")),
        "uno.XComponentContext::getValueByName",
        calc_ascii(office, "/singletons/com.sun.star.deployment.PackageInformationProvider"));
    check_put(to,
              calc_as_text(calc_call(office, packages,
                                     "deployment.XPackageInformationProvider::getPackageLocation",
                                     calc_ascii(office, "org.lootodds.addin"))));
    check_put_utf8(to, sheet_messages[MSG_CHECK_MANUAL_PAGE][speaker(office).language]);
    return true;
}

static bool say_outcome(check_text *to, calc_office *office, sheet_span command,
                        uno_Interface *model) {
    if (sheet_span_is(command, u"manual")) {
        return say_manual(to, office);
    }
    calc_document document;
    bool is_said = calc_open_document(office, model, speaker(office).language, &document) &&
                   (sheet_span_is(command, u"explain") ? say_explanation(to, &document)
                    : sheet_span_is(command, u"check") ? say_report(to, &document)
                                                       : false);
    calc_close_document(&document);
    return is_said;
}

static bool open_in_browser(calc_office *office, sheet_span page) {
    const uno_Any *url = calc_text(office, page);
    return calc_as_integer(calc_call(office,
                                     calc_create(office, "com.sun.star.ucb.SimpleFileAccess"),
                                     "ucb.XSimpleFileAccess::exists", url)) &&
           calc_call(office, calc_create(office, "com.sun.star.system.SystemShellExecute"),
                     "system.XSystemShellExecute::execute", url, calc_ascii(office, ""), URIS_ONLY);
}

static void show(calc_office *office, uno_Interface *frame, sheet_message title, sheet_span text) {
    check_text heading = {0};
    check_put_utf8(&heading, sheet_messages[title][speaker(office).language]);
    calc_show_box(office, frame, check_span_of(&heading), text);
    check_text_free(&heading);
}

static void trigger(calc_office *office, sheet_span command) {
    uno_Interface *frame = CALC_OBJECT(office, calc_create(office, "com.sun.star.frame.Desktop"),
                                       "frame.XDesktop::getCurrentFrame");
    uno_Interface *model =
        CALC_OBJECT(office, CALC_OBJECT(office, frame, "frame.XFrame::getController"),
                    "frame.XController::getModel");
    if (!frame || !sheet_is_listed(command, u"explain|check|manual")) {
        return;
    }
    check_workbook book = speaker(office);
    check_text outcome = {0}, complaint = {0};
    if (!say_outcome(&outcome, office, command, model)) {
        check_put_message(&outcome, &book, MSG_CHECK_FAILED, NULL);
    }
    sheet_span said = check_span_of(&outcome);
    if (!sheet_span_is(command, u"manual")) {
        show(office, frame,
             sheet_span_is(command, u"check") ? MSG_CHECK_TITLE : MSG_CHECK_EXPLAIN_TITLE, said);
    } else if (!open_in_browser(office, said)) {
        CHECK_SAY(&complaint, &book, MSG_CHECK_NO_MANUAL, {.text = &said});
        show(office, frame, MSG_CHECK_MANUAL_TITLE, check_span_of(&complaint));
    }
    check_text_free(&outcome);
    check_text_free(&complaint);
}

static sheet_cell cell_of(const check_text *text) {
    return sheet_text(text->units, text->length);
}

static bool write_findings(const calc_document *document, const check_report *report,
                           uno_Any *result) {
    static const uint16_t KINDS[][8] = {[FOUND_ERROR] = u"error",
                                        [FOUND_UNKNOWN_CALL] = u"unknown",
                                        [FOUND_TRAP] = u"trap",
                                        [FOUND_OTHER_ERROR] = u"other"};
    enum { COLUMNS = 5 };
    sheet_cell *cells = calloc(report->count + 1, COLUMNS * sizeof *cells), *cell = cells;
    for (size_t i = 0; cells && i < report->count; i++) {
        const check_finding *it = &report->findings[i];
        const uint16_t *kind = KINDS[it->kind];
        *cell++ = sheet_text(kind, (size_t)rtl_ustr_getLength((const sal_Unicode *)kind));
        *cell++ = cell_of(&it->where);
        *cell++ = cell_of(&it->error);
        *cell++ = cell_of(&it->formula);
        *cell++ = cell_of(&it->words);
    }
    if (!cells) {
        return false;
    }
    sheet_result table = {.cells = cells, .rows = report->count, .columns = COLUMNS};
    calc_write_result(&document->value_types, &table, result);
    free(cells);
    return true;
}

static bool give_findings(calc_office *office, uno_Interface *model, uno_Any *result) {
    calc_document document;
    check_report *report = calc_open_document(office, model, speaker(office).language, &document)
                               ? calc_check_document(&document)
                               : NULL;
    bool is_given = report && write_findings(&document, report, result);
    check_free(report);
    calc_close_document(&document);
    return is_given;
}

static bool give_text(calc_office *office, sheet_span command, uno_Interface *model,
                      uno_Any *result) {
    check_text outcome = {0};
    const uno_Any *text = say_outcome(&outcome, office, command, model)
                              ? calc_text(office, check_span_of(&outcome))
                              : NULL;
    check_text_free(&outcome);
    if (text) {
        uno_type_any_construct(result, text->pData, text->pType, NULL);
    }
    return text != NULL;
}

static const uno_Any *value_named(uno_Sequence *values, const uint16_t *name) {
    const calc_named_value *it = calc_elements(values);
    for (sal_Int32 i = 0; i < values->nElements; i++) {
        if (sheet_span_is(calc_span_of(it[i].name), name)) {
            return &it[i].value;
        }
    }
    return NULL;
}

static void execute(calc_office *office, uno_Sequence *values, uno_Any *result) {
    sheet_span command = calc_as_text(value_named(values, u"command"));
    uno_Interface *model = calc_as_object(value_named(values, u"document"));
    if (!(sheet_span_is(command, u"findings") ? give_findings(office, model, result)
                                              : give_text(office, command, model, result))) {
        uno_any_construct(result, NULL, NULL, NULL);
    }
}

static void call(calc_object *object, size_t interface, const calc_method *method, void *result,
                 void *arguments[]) {
    (void)method;
    calc_office office = {.services = ((menu *)object)->services};
    if (interface == JOB_EXECUTOR) {
        trigger(&office, calc_span_of(*(rtl_uString **)arguments[0]));
    } else {
        execute(&office, *(uno_Sequence **)arguments[0], result);
    }
    calc_release(&office, NULL);
}

static void end(calc_object *object) {
    uno_Interface *services = ((menu *)object)->services;
    services->release(services);
}

static const calc_class MENU = {
    {[JOB_EXECUTOR] = "com.sun.star.task.XJobExecutor", [JOB] = "com.sun.star.task.XJob"},
    call,
    end};

calc_object *calc_new_menu(uno_Interface *services) {
    menu *made = calc_new_object(&MENU, sizeof *made);
    if (!made) {
        return NULL;
    }
    services->acquire(services);
    made->services = services;
    return &made->object;
}
