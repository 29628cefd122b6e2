/* ids.h and catalogue.c: the catalogue as addin/sheet sees it. */
#include "write.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void put_string(text *to, const char *string) {
    text_put(to, "\"");
    for (; *string; string++) {
        if ((unsigned char)*string < ' ') {
            text_print(to, "\\%03o", (unsigned)*string);
            continue;
        }
        if (strchr("\"\\?", *string)) { /* two question marks could start a trigraph */
            text_put(to, "\\");
        }
        text_add(to, string, 1);
    }
    text_put(to, "\"");
}

static void put_words(text *to, const sheet_words words) {
    text_put(to, "{");
    put_string(to, words[SHEET_ENGLISH]);
    text_put(to, ", ");
    put_string(to, words[SHEET_CHINESE]);
    text_put(to, "}");
}

static bool has_family(const declaration *of) {
    return of->kind == KIND_FAMILY || of->returns == RETURNS_MODEL;
}

/* PITY and PITYMODEL both have pity_family. */
static void put_family(text *to, const declaration *of) {
    static const char ending[] = "MODEL";
    const char *found = strstr(of->name, ending);
    text_put_lower(to, of->name);
    to->length -= found && strcmp(found, ending) == 0 ? strlen(ending) : 0;
    text_put(to, "_family");
}

static void put_body(text *to, const declaration *of) {
    if (of->returns == RETURNS_MODEL) {
        text_put(to, "sheet_construct");
        return;
    }
    text_put(to, of->kind == KIND_QUESTION ? "sheet_ask_" : "fn_");
    text_put_lower(to, of->name);
}

static void put_constant(text *to, const char *prefix, const topic *in, const char *id) {
    text_print(to, "    %s", prefix);
    if (in) {
        text_put_upper(to, in->id);
        text_put(to, "_");
    }
    text_put_upper(to, id);
}

static size_t first_slot(const registry *all, const topic *in) {
    return in == all->common ? 0 : all->common->argument_count;
}

static bool is_constructed(const topic *in, const declaration *family) {
    size_t length = strlen(family->name);
    for (size_t i = 0; i < in->declaration_count; i++) {
        const char *name = in->declarations[i].name;
        if (strncmp(name, family->name, length) == 0 && strcmp(name + length, "MODEL") == 0) {
            return true;
        }
    }
    return false;
}

static void put_topic_ids(text *to, const registry *all, const topic *in) {
    text_print(to, "\n/* %s.xml */\n", in->id);
    for (size_t i = 0; i < in->argument_count; i++) {
        text_put(to, i == 0 ? "enum {\n" : "");
        put_constant(to, "", in, in->arguments[i].id);
        text_print(to, " = %zu,\n", first_slot(all, in) + i);
        text_put(to, i + 1 == in->argument_count ? "};\n" : "");
    }
    for (size_t i = 0; i < in->declaration_count; i++) {
        const declaration *it = &in->declarations[i];
        if (it->kind == KIND_FAMILY && is_constructed(in, it)) {
            continue;
        }
        text_put(to, has_family(it) ? "extern const sheet_family " : "bool ");
        (has_family(it) ? put_family : put_body)(to, it);
        text_put(to, has_family(it) ? ";\n" : "(sheet_call *call);\n");
    }
}

void write_ids(text *to, const registry *all) {
    text_put(to, "/* " GENERATED_NOTICE " */\n"
                 "#ifndef LOOTODDS_GENERATED_IDS_H\n#define LOOTODDS_GENERATED_IDS_H\n\n"
                 "#include \"sheet/catalogue.h\"\n\ntypedef enum {\n");
    for (const topic *in = all->common; in; in = in->next) {
        for (size_t i = 0; i < in->message_count; i++) {
            put_constant(to, "MSG_", in == all->common ? NULL : in, in->messages[i].id);
            text_put(to, ",\n");
        }
    }
    text_put(to, "    SHEET_MESSAGE_COUNT\n} sheet_message;\n");
    for (const topic *in = all->common; in; in = in->next) {
        put_topic_ids(to, all, in);
    }
    text_put(to, "\n/* The body of every function that returns a model. */\nbool "
                 "sheet_construct(sheet_call *call);\n\n#endif\n");
}

static void put_parameters(text *to, const topic *in) {
    for (size_t i = 0; i < in->argument_count; i++) {
        const sheet_parameter *is = &in->arguments[i].is;
        text_put(to, "    {.name = ");
        put_words(to, is->name);
        text_put(to, ",\n     .help = ");
        put_words(to, is->help);
        if (is->other_name) {
            text_put(to, ",\n     .other_name = ");
            put_string(to, is->other_name);
        }
        text_print(to, ",\n     .with = %" PRIu64 "U, .without = %" PRIu64 "U, .changes = %d",
                   is->with, is->without, (int)is->changes);
        text_print(to, ",\n     .shape = %d, .type = %d, .blank = %d, .optional = %d,\n",
                   (int)is->shape, (int)is->type, (int)is->blank, is->optional);
        text_print(to, "     .zero_is_default = %d, .wants_row = %d, .takes_bare_number = %d,\n",
                   is->zero_is_default, is->wants_row, is->takes_bare_number);
        text_print(to, "     .takes_sum = %d, .least = %.17g, .fallback = ", is->takes_sum,
                   is->least);
        if (isinf(is->fallback)) {
            text_put(to, "INFINITY},\n");
        } else {
            text_print(to, "%.17g},\n", is->fallback);
        }
    }
}

static void put_function(text *to, const registry *all, const function *it) {
    text_print(to, "    {.name = \"%s\",\n     .signature = \"%s(", it->name, it->name);
    put_argument_names(to, it, SHEET_ENGLISH, ", ");
    text_put(to, ")\",\n     .help = ");
    put_words(to, it->help);
    text_put(to, ",\n     .example = ");
    put_string(to, next_example(it, NULL)->formula);
    text_put(to, ",\n     .returns = RETURNS_");
    text_put_upper(to, returns_names[it->returns]);
    text_put(to, ",\n     .body = ");
    put_body(to, it->question ? it->question : it->declared);
    if (has_family(it->declared)) {
        text_put(to, ",\n     .family = &");
        put_family(to, it->declared);
    }
    text_print(to, ",\n     .names = %zu, .repeated = %zu, .either = %" PRIu64 "U", it->name_count,
               it->repeated_count, it->either);
    text_print(to, ",\n     .pool = %s_pool, .slots = %zu, .arguments = %zu, .slot = {",
               it->home->id, first_slot(all, it->home) + it->home->argument_count,
               it->argument_count);
    for (size_t i = 0; i < parameter_count(it); i++) {
        text_print(to, "%s%zu", i ? ", " : "", it->slot[i]);
    }
    text_put(to, parameter_count(it) ? "}},\n" : "0}},\n");
}

void write_tables(text *to, const registry *all) {
    text_put(to, "/* " GENERATED_NOTICE " */\n#include \"generated/ids.h\"\n\n#include <math.h>\n\n"
                 "const char sheet_version[] = LOOTODDS_VERSION;\n");
    for (const topic *in = all->common->next; in; in = in->next) {
        if (in->declaration_count > 0) {
            text_print(to, "\nstatic const sheet_parameter %s_pool[] = {\n", in->id);
            put_parameters(to, all->common);
            put_parameters(to, in);
            text_put(to, "};\n");
        }
    }
    text_put(to, "\nconst sheet_function sheet_functions[] = {\n");
    for (size_t i = 0; i < all->function_count; i++) {
        put_function(to, all, &all->functions[i]);
    }
    text_print(to, "};\nconst size_t sheet_function_count = %zu;\n", all->function_count);

    text_put(to, "\nconst sheet_words sheet_messages[] = {\n");
    for (const topic *in = all->common; in; in = in->next) {
        for (size_t i = 0; i < in->message_count; i++) {
            text_put(to, "    ");
            put_words(to, in->messages[i].words.in);
            text_put(to, ",\n");
        }
    }
    text_put(to, "};\n");
}
