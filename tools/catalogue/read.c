/* From one XML file to a topic. What needs the other files is left to check.c. */
#include "element.h"

#include <libxml/parser.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static wording child_wording(element parent, const char *name, layout as, bool required) {
    element it = element_child(parent, name, required);
    if (!it.node) {
        return (wording){.at = element_place(parent)};
    }
    element_allow(it, "", "en zh");
    return element_wording(it, as);
}

static double read_number(element it, const char *attribute, const char *value) {
    char *end;
    double number = strtod(value, &end);
    if (end == value || *end || !isfinite(number)) {
        registry_fault(it.all, element_place(it), "%s=\"%s\" is not a number", attribute, value);
    }
    return number;
}

static void read_default(element it, argument *out) {
    out->fallback = element_optional(it, "default");
    out->is.optional = out->fallback != NULL;
    out->is.zero_is_default = element_flag(it, "zero", "default");
    if (!out->fallback) {
        if (out->is.zero_is_default) {
            registry_fault(it.all, out->at, "zero=\"default\" needs a default");
        }
    } else if (strcmp(out->fallback, "inf") == 0) {
        out->is.fallback = INFINITY;
    } else if (strcmp(out->fallback, "none") != 0) {
        out->is.fallback = read_number(it, "default", out->fallback);
    }
}

static void read_names(element it, argument *out) {
    out->is.name[SHEET_ENGLISH] = element_optional(it, "name") ? element_id(it, "name") : out->id;
    element chinese = element_child(it, "zh", false);
    const char *name = chinese.node ? element_optional(chinese, "name") : "";
    if (!name || (chinese.node && !*name)) {
        registry_fault(it.all, element_place(chinese), "missing translation: <zh> has no name");
    } else if (strchr(name, ',')) {
        registry_fault(it.all, element_place(chinese), "Excel would split \"%s\" at its comma",
                       name);
    }
    out->is.name[SHEET_CHINESE] = name;
    out->is.other_name = chinese.node ? element_optional(chinese, "also") : NULL;
}

static const char *list_of_ids(element it, const char *attribute) {
    const char *ids = element_optional(it, attribute);
    return ids ? ids : "";
}

static argument read_argument(element it) {
    element_allow(it,
                  "id name shape type default zero least blank wants bare sum changes with without",
                  "en zh");
    argument out = {.at = element_place(it), .id = element_id(it, "id")};
    wording help = element_wording(it, AS_LINE);
    memcpy(out.is.help, help.in, sizeof help.in);
    read_names(it, &out);
    read_default(it, &out);

    element_required(it, "type");
    out.is.type = (sheet_type)element_choice(it, "type", type_names);
    out.is.shape = (sheet_shape)element_choice(it, "shape", shape_names);
    out.is.blank = (sheet_blank_rule)element_choice(it, "blank", blank_names);
    out.is.wants_row = element_flag(it, "wants", "yes");
    out.is.takes_bare_number = element_flag(it, "bare", "yes");
    out.is.takes_sum = element_flag(it, "sum", "yes");
    out.is.changes = (sheet_effect)element_choice(it, "changes", effect_names);
    out.with = list_of_ids(it, "with");
    out.without = list_of_ids(it, "without");
    const char *least = element_optional(it, "least");
    out.is.least = least ? read_number(it, "least", least) : 0;
    return out;
}

static example read_example(element it, bool in_family) {
    element_allow(it, in_family ? "question formula result" : "formula result", "en zh");
    example out = {.note = element_wording(it, AS_LINE)};
    out.formula = element_required(it, "formula");
    out.result = element_optional(it, "result") ? element_required(it, "result") : NULL;
    out.question = in_family ? element_required(it, "question") : NULL;
    return out;
}

static declaration read_declaration(element it, declaration_kind kind) {
    declaration out = {.at = element_place(it), .kind = kind};
    if (kind == KIND_FAMILY) {
        element_allow(it, "name arguments", "what details example");
        out.help = child_wording(it, "what", AS_LINE, true);
    } else {
        bool is_function = kind == KIND_FUNCTION;
        element_allow(it,
                      is_function ? "name arguments returns names either repeated"
                                  : "name arguments returns",
                      is_function ? "en zh details example" : "en zh");
        out.help = element_wording(it, AS_LINE);
    }
    out.name = element_capitals(it, "name");
    out.arguments = list_of_ids(it, "arguments");
    out.names = list_of_ids(it, "names");
    out.either = list_of_ids(it, "either");
    out.repeated = *out.names ? "name value" : list_of_ids(it, "repeated");
    out.returns = (sheet_returns)element_choice(it, "returns", returns_names);
    out.details = child_wording(it, "details", AS_MARKDOWN, false);

    out.examples = arena_take(&it.all->memory, xmlChildElementCount(it.node), sizeof(example));
    for (element child = element_first(it); child.node; child = element_next(child)) {
        if (element_is(child, "example")) {
            out.examples[out.example_count++] = read_example(child, kind == KIND_FAMILY);
        }
    }
    return out;
}

static void read_entry(element it, topic *into) {
    if (element_is(it, "argument")) {
        into->arguments[into->argument_count++] = read_argument(it);
    } else if (element_is(it, "function")) {
        into->declarations[into->declaration_count++] = read_declaration(it, KIND_FUNCTION);
    } else if (element_is(it, "family")) {
        into->declarations[into->declaration_count++] = read_declaration(it, KIND_FAMILY);
    } else if (element_is(it, "question")) {
        into->declarations[into->declaration_count++] = read_declaration(it, KIND_QUESTION);
    } else if (element_is(it, "limit")) {
        element_allow(it, "functions", "en zh");
        limit *row = &into->limits[into->limit_count++];
        row->functions = element_required(it, "functions");
        row->row = element_wording(it, AS_LINE);
    } else if (element_is(it, "message") || element_is(it, "text")) {
        element_allow(it, "id", "en zh");
        message *said = &into->messages[into->message_count++];
        said->id = element_id(it, "id");
        said->is_verbatim = element_is(it, "text");
        said->words = element_wording(it, said->is_verbatim ? AS_WRITTEN : AS_LINE);
    }
}

static topic *read_topic(element root, bool is_first) {
    arena *memory = &root.all->memory;
    topic *out = arena_take(memory, 1, sizeof *out);
    out->at = element_place(root);
    out->id = element_id(root, "id");
    bool is_common = strcmp(out->id, "common") == 0;
    if (is_common != is_first) {
        registry_fault(root.all, out->at, "the first file, and no other, has the id \"common\"");
    }
    element_allow(root, "id",
                  is_common ? "title about method limit argument message text question"
                            : "title about method limit argument message text family function");
    bool has_page = is_common || element_child(root, "title", false).node;
    out->title = child_wording(root, "title", AS_LINE, has_page);
    out->about = child_wording(root, "about", AS_MARKDOWN, has_page);
    out->method = child_wording(root, "method", AS_MARKDOWN, false);

    size_t most = xmlChildElementCount(root.node);
    out->arguments = arena_take(memory, most, sizeof(argument));
    out->declarations = arena_take(memory, most, sizeof(declaration));
    out->limits = arena_take(memory, most, sizeof(limit));
    out->messages = arena_take(memory, most, sizeof(message));
    for (element it = element_first(root); it.node; it = element_next(it)) {
        read_entry(it, out);
    }
    if (out->declaration_count > 0 && !has_page) {
        registry_fault(root.all, out->at, "a file with functions needs a <title>");
    }
    return out;
}

static void read_document(registry *all, const char *file, xmlDoc *document) {
    element root = {all, file, xmlDocGetRootElement(document)};
    if (document->intSubset || !root.node || !element_is(root, "catalogue")) {
        registry_fault(all, (place){file, 1}, "expected <catalogue>, with no DOCTYPE");
        return;
    }
    topic **end = &all->common;
    while (*end) {
        end = &(*end)->next;
    }
    *end = read_topic(root, end == &all->common);
}

/* Keeps the parser's first complaint: the later ones mostly follow from it. */
static void note_syntax_error(void *context, const xmlError *error) {
    const element *file = ((xmlParserCtxt *)context)->_private;
    if (file->all->faults.length == 0 || !strstr(file->all->faults.bytes, file->file)) {
        const char *what = error->message ? error->message : "";
        registry_fault(file->all, (place){file->file, error->line}, "%.*s",
                       (int)strcspn(what, "\n"), what);
    }
}

void registry_read(registry *all, const char *path, const char *bytes, size_t length) {
    text copy = {0};
    text_put(&copy, path);
    element file = {all, arena_keep(&all->memory, &copy), NULL};
    size_t faults_before = all->faults.length;

    xmlParserCtxt *parser = length <= INT_MAX ? xmlNewParserCtxt() : NULL;
    xmlDoc *document = NULL;
    if (parser) {
        parser->_private = &file;
        parser->sax->serror = (xmlStructuredErrorFunc)note_syntax_error;
        document = xmlCtxtReadMemory(parser, bytes, (int)length, file.file, "UTF-8",
                                     XML_PARSE_NONET | XML_PARSE_BIG_LINES);
    }
    if (document) {
        read_document(all, file.file, document);
    } else if (all->faults.length == faults_before) {
        registry_fault(all, (place){file.file, 1}, "cannot be read as XML");
    }
    xmlFreeDoc(document);
    xmlFreeParserCtxt(parser);
}
