/* What Calc, Excel and the test runners are told about the functions. */
#include "write.h"

#include <ctype.h>
#include <string.h>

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

/* Repeats are declared one by one, as for Excel. Calc takes each value of a `sequence<any>` after
 * the first for a single number: given an array there, it calls once for each entry, and returns an
 * array of copies. */
static const argument *argument_at(const function *of, size_t at) {
    size_t fixed = of->argument_count;
    return of
        ->arguments[at < fixed ? at : fixed + of->name_count + (at - fixed) % of->repeated_count];
}

/* Which of the repeats it is, from 1. 0 for an argument with a place of its own. */
static size_t round_at(const function *of, size_t at) {
    return at < of->argument_count ? 0 : (at - of->argument_count) / of->repeated_count + 1;
}

static void put_parameter_name(text *to, const function *of, size_t at) {
    put_idl_name(to, argument_at(of, at));
    if (round_at(of, at) > 0) {
        text_print(to, "%zu", round_at(of, at));
    }
}

void write_idl(text *to, const registry *all) {
    text_put(to, "// " GENERATED_NOTICE "\n"
                 "module org { module lootodds {\n\ninterface XLootOdds {\n");
    for (size_t i = 0; i < all->function_count; i++) {
        const function *it = &all->functions[i];
        text_print(to, "    any %s(", it->name);
        for (size_t k = 0; k < xll_value_count(it); k++) {
            text_put(to, k ? ", [in] any " : "[in] any ");
            put_parameter_name(to, it, k);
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

/* A <text> of hosts.xml. Without one, the first filling stands alone. */
static const char *pattern_named(const registry *all, const char *id, sheet_language language) {
    for (const topic *in = all->common; in; in = in->next) {
        for (size_t i = 0; strcmp(in->id, "hosts") == 0 && i < in->message_count; i++) {
            if (strcmp(in->messages[i].id, id) == 0) {
                return in->messages[i].words.in[language];
            }
        }
    }
    return "{}";
}

/* Puts the fillings, which end with NULL, in place of each {} in turn. */
static void put_filled(text *to, const char *pattern, const char *const *fillings) {
    for (const char *mark; *fillings && (mark = strstr(pattern, "{}")) != NULL; fillings++) {
        text_add(to, pattern, (size_t)(mark - pattern));
        text_put(to, *fillings);
        pattern = mark + strlen("{}");
    }
    text_put(to, pattern);
}

#define PUT_FILLED(to, all, id, language, ...)                                                     \
    put_filled(to, pattern_named(all, id, language), (const char *[]){__VA_ARGS__, NULL})

static void put_and_free_property(text *to, int indent, const char *name,
                                  text words[SHEET_LANGUAGES]) {
    put_property(to, indent, name,
                 (sheet_words){words[SHEET_ENGLISH].bytes, words[SHEET_CHINESE].bytes});
    text_free(&words[SHEET_ENGLISH]);
    text_free(&words[SHEET_CHINESE]);
}

/* Calc calls every argument optional, since each is an `any`, so a star and the help say which are
 * not. The Chinese name is followed by the English one, which the help and INFO use. */
static void describe_argument(text *name, text *help, const registry *all,
                              const sheet_parameter *is, sheet_language language) {
    if (language == SHEET_CHINESE) {
        text_print(name, "%s ", is->name[SHEET_CHINESE]);
    }
    text_print(name, "%s%s", is->name[SHEET_ENGLISH], is->optional ? "" : "*");
    if (is->optional) {
        text_put(help, is->help[language]);
    } else {
        PUT_FILLED(help, all, "required", language, is->help[language]);
    }
}

static void list_names(text *help, const registry *all, const function *of,
                       sheet_language language) {
    for (size_t i = 0; i < of->name_count; i++) {
        text_put(help, pattern_named(all, i == 0 ? "names" : "between_names", language));
        text_put(help, of->arguments[of->argument_count + i]->is.name[language]);
    }
}

/* The help is given once, since Calc reads all of this at each start. */
static void describe_repeat(text *name, text *help, const sheet_parameter *is, size_t round,
                            sheet_language language) {
    text_print(name, "%s %zu", is->name[language], round);
    text_put(help, round == 1 ? is->help[language] : name->bytes);
}

static void put_wizard_argument(text *to, const registry *all, const function *of, size_t at) {
    const sheet_parameter *is = &argument_at(of, at)->is;
    text name[SHEET_LANGUAGES] = {{0}}, help[SHEET_LANGUAGES] = {{0}};
    for (sheet_language each = 0; each < SHEET_LANGUAGES; each++) {
        if (at == of->argument_count && of->name_count > 0) {
            text_print(&name[each], "%s 1", is->name[each]);
            list_names(&help[each], all, of, each);
        } else if (round_at(of, at) > 0) {
            describe_repeat(&name[each], &help[each], is, round_at(of, at), each);
        } else {
            describe_argument(&name[each], &help[each], all, is, each);
        }
    }
    text_put(to, "      <node oor:name=\"");
    put_parameter_name(to, of, at);
    text_put(to, "\" oor:op=\"replace\">\n");
    put_and_free_property(to, 7, "DisplayName", name);
    put_and_free_property(to, 7, "Description", help);
    text_put(to, "      </node>\n");
}

/* An add-in cannot have a category of its own, so the description names the product and the topic.
 * Some releases of Calc search descriptions too, though 7.4 and 26.8 search only names. */
static void put_wizard_description(text *to, const registry *all, const function *of) {
    text words[SHEET_LANGUAGES] = {{0}};
    for (sheet_language each = 0; each < SHEET_LANGUAGES; each++) {
        PUT_FILLED(&words[each], all, "description", each, of->help[each],
                   of->home->title.in[each]);
    }
    put_and_free_property(to, 5, "Description", words);
}

static void put_wizard_entry(text *to, const registry *all, const function *it) {
    text_print(to, "    <node oor:name=\"%s\" oor:op=\"replace\">\n", it->name);
    /* In English only: a translated DisplayName would replace the name in formulas. */
    put_property(to, 5, "DisplayName", (sheet_words){it->name, NULL});
    put_wizard_description(to, all, it);
    /* Without this, Calc saves the function as a VBA macro's name. zxx is "no language": under
     * en-US, Calc 7.4 would also take it as the name for Cell.Formula. */
    text_print(to,
               "     <prop oor:name=\"CompatibilityName\">"
               "<value xml:lang=\"zxx\">_xll.%s</value></prop>\n",
               it->name);
    text_put(to, "     <prop oor:name=\"Category\"><value>Statistical</value></prop>\n"
                 "     <node oor:name=\"Parameters\">\n");
    for (size_t i = 0; i < xll_value_count(it); i++) {
        put_wizard_argument(to, all, it, i);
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
        put_wizard_entry(to, all, &all->functions[i]);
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
                 "xlAutoClose\nxlAutoFree12\nxlAutoOpen\nxlAutoRemove\n");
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
