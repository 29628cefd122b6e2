/* What Calc, Excel and the test runners are told about the functions. */
#include "write.h"

#include <ctype.h>

/* `keep_min` becomes KeepMin. With a capital, no name is one of the IDL's keywords, as `any` is. */
static void put_idl_name(text *to, const argument *of) {
    bool starts_word = true;
    for (const char *at = of->is.name[SHEET_ENGLISH]; *at; at++) {
        if (*at != '_') {
            text_print(to, "%c", starts_word ? toupper((unsigned char)*at) : *at);
        }
        starts_word = *at == '_';
    }
}

/* Calc takes all the repeats as one parameter, and numbers them. */
static const argument *first_repeated(const function *of) {
    return of->arguments[of->argument_count + of->name_count];
}

void write_idl(text *to, const registry *all) {
    text_put(to, "// " GENERATED_NOTICE "\n"
                 "module org { module lootodds {\n\ninterface XLootOdds {\n");
    for (size_t i = 0; i < all->function_count; i++) {
        const function *it = &all->functions[i];
        text_print(to, "    any %s(", it->name);
        for (size_t k = 0; k < it->argument_count; k++) {
            text_put(to, k ? ", [in] any " : "[in] any ");
            put_idl_name(to, it->arguments[k]);
        }
        if (it->repeated_count > 0) {
            text_print(to, "%s[in] sequence<any> ", it->argument_count ? ", " : "");
            put_idl_name(to, first_repeated(it));
        }
        text_put(to, ");\n");
    }
    text_put(to, "};\n\n}; };\n");
}

static void put_xml_value(text *to, const char *locale, const char *string) {
    text_print(to, "<value xml:lang=\"%s\">", locale);
    for (; *string; string++) {
        if (*string == '<' || *string == '>' || *string == '&') {
            text_print(to, "&#%d;", *string);
        } else {
            text_add(to, string, 1);
        }
    }
    text_put(to, "</value>");
}

static void put_property(text *to, int indent, const char *name, const sheet_words words) {
    text_print(to, "%*s<prop oor:name=\"%s\">", indent, "", name);
    put_xml_value(to, "en-US", words[SHEET_ENGLISH]);
    if (words[SHEET_CHINESE]) {
        put_xml_value(to, "zh-CN", words[SHEET_CHINESE]);
    }
    text_put(to, "</prop>\n");
}

/* Calc calls every argument optional, since each is an `any`, so the help says which are not. The
 * Chinese name is followed by the English one, which the help and INFO use. */
static void put_wizard_argument(text *to, const sheet_parameter *is) {
    text name = {0}, english = {0}, chinese = {0};
    text_print(&name, "%s %s", is->name[SHEET_CHINESE], is->name[SHEET_ENGLISH]);
    text_print(&english, "%s%s", is->optional ? "" : "Required. ", is->help[SHEET_ENGLISH]);
    text_print(&chinese, "%s%s", is->optional ? "" : "必填。", is->help[SHEET_CHINESE]);
    put_property(to, 7, "DisplayName", (sheet_words){is->name[SHEET_ENGLISH], name.bytes});
    put_property(to, 7, "Description", (sheet_words){english.bytes, chinese.bytes});
    text_free(&name);
    text_free(&english);
    text_free(&chinese);
}

static void put_wizard_entry(text *to, const function *it) {
    text_print(to, "    <node oor:name=\"%s\" oor:op=\"replace\">\n", it->name);
    /* In English only: a translated DisplayName would replace the name in formulas. */
    put_property(to, 5, "DisplayName", (sheet_words){it->name, NULL});
    put_property(to, 5, "Description", it->help);
    text_put(to, "     <prop oor:name=\"Category\"><value>Statistical</value></prop>\n"
                 "     <node oor:name=\"Parameters\">\n");
    for (size_t i = 0; i < it->argument_count + (it->repeated_count > 0); i++) {
        const argument *shown = i < it->argument_count ? it->arguments[i] : first_repeated(it);
        text_put(to, "      <node oor:name=\"");
        put_idl_name(to, shown);
        text_put(to, "\" oor:op=\"replace\">\n");
        put_wizard_argument(to, &shown->is);
        text_put(to, "      </node>\n");
    }
    text_put(to, "     </node>\n    </node>\n");
}

/* Files store SERVICE.METHOD, so a service named _xll spells a call as Excel does. */
void write_calc_wizard(text *to, const registry *all) {
    text_put(to, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- " GENERATED_NOTICE " -->\n"
                 "<oor:component-data xmlns:oor=\"http://openoffice.org/2001/registry\"\n"
                 "    oor:name=\"CalcAddIns\" oor:package=\"org.openoffice.Office\">\n"
                 " <node oor:name=\"AddInInfo\">\n"
                 "  <node oor:name=\"_xll\" oor:op=\"replace\">\n"
                 "   <node oor:name=\"AddInFunctions\">\n");
    for (size_t i = 0; i < all->function_count; i++) {
        put_wizard_entry(to, &all->functions[i]);
    }
    text_put(to, "   </node>\n  </node>\n </node>\n</oor:component-data>\n");
}

static void put_xll_head(text *to, const function *it) {
    text_print(to, "xll_value *XLL_CALL xll_%s(", it->name);
    for (size_t k = 0; k < xll_value_count(it); k++) {
        text_print(to, "%sconst xll_value *a%zu", k ? ", " : "", k);
    }
    text_put(to, xll_value_count(it) ? ")" : "void)");
}

void write_xll_exports(text *to, const registry *all) {
    text_put(to, "/* " GENERATED_NOTICE " */\n#include \"xll/call.h\"\n");
    for (size_t i = 0; i < all->function_count; i++) {
        const function *it = &all->functions[i];
        text_put(to, "\n");
        put_xll_head(to, it);
        text_put(to, ";\n");
        put_xll_head(to, it);
        text_print(to, " {\n    return xll_call(&sheet_functions[%zu], (const xll_value *[]){", i);
        for (size_t k = 0; k < xll_value_count(it); k++) {
            text_print(to, "a%zu, ", k);
        }
        text_put(to, "NULL});\n}\n");
    }
}

void write_xll_definition(text *to, const registry *all) {
    text_put(to, "; " GENERATED_NOTICE "\nEXPORTS\nSetExcel12EntryPt\nxlAddInManagerInfo12\n"
                 "xlAutoClose\nxlAutoFree12\nxlAutoOpen\n");
    for (size_t i = 0; i < all->function_count; i++) {
        text_print(to, "xll_%s\n", all->functions[i].name);
    }
}

/* An example with no result must still give text. */
void write_examples(text *to, const registry *all) {
    text_put(to, "formula\texpected\tnote\n");
    for (size_t i = 0; i < all->function_count; i++) {
        const function *of = &all->functions[i];
        for (const example *it = NULL; (it = next_example(of, it)) != NULL;) {
            text_print(to, "%s\t%s\tregistry/%s.xml:%ld\n", it->formula,
                       it->result ? it->result : "~\"\"", of->home->id, it->note.at.line);
        }
    }
}
