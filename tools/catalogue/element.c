#include "element.h"

#include <string.h>

static const char *name_of(element it) {
    return (const char *)it.node->name;
}

static element at_node(element near, xmlNode *node) {
    return (element){near.all, near.file, node};
}

place element_place(element it) {
    return (place){it.file, xmlGetLineNo(it.node)};
}

bool element_is(element it, const char *name) {
    return strcmp(name_of(it), name) == 0;
}

element element_first(element parent) {
    return at_node(parent, xmlFirstElementChild(parent.node));
}

element element_next(element it) {
    return at_node(it, xmlNextElementSibling(it.node));
}

element element_child(element parent, const char *name, bool required) {
    element found = at_node(parent, NULL);
    for (element it = element_first(parent); it.node; it = element_next(it)) {
        if (element_is(it, name)) {
            if (found.node) {
                registry_fault(it.all, element_place(it), "a second <%s>", name);
            }
            found = it;
        }
    }
    if (required && !found.node) {
        registry_fault(parent.all, element_place(parent), "<%s> has no <%s>", name_of(parent),
                       name);
    }
    return found;
}

static bool is_listed(const char *list, const xmlChar *name) {
    const char *word;
    for (size_t length; (length = next_word(&list, &word)) > 0;) {
        if (word_is(word, length, (const char *)name)) {
            return true;
        }
    }
    return false;
}

static void allow_attributes(element it, const char *attributes) {
    for (const xmlAttr *found = it.node->properties; found; found = found->next) {
        if (!is_listed(attributes, found->name)) {
            registry_fault(it.all, element_place(it), "unknown attribute \"%s\" on <%s>",
                           (const char *)found->name, name_of(it));
        }
    }
}

static void allow_children(element it, const char *children) {
    for (element child = element_first(it); child.node; child = element_next(child)) {
        if (!is_listed(children, child.node->name)) {
            registry_fault(it.all, element_place(child), "unknown element <%s> in <%s>",
                           name_of(child), name_of(it));
        }
    }
}

void element_allow(element it, const char *attributes, const char *children) {
    allow_attributes(it, attributes);
    allow_children(it, children);
    for (xmlNode *node = it.node->children; node; node = node->next) {
        bool is_text = node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE;
        if (is_text && !xmlIsBlankNode(node)) {
            registry_fault(it.all, element_place(it), "<%s> has text outside <en> and <zh>",
                           name_of(it));
        }
    }
}

const char *element_optional(element it, const char *attribute) {
    xmlChar *value = xmlGetProp(it.node, (const xmlChar *)attribute);
    if (!value) {
        return NULL;
    }
    text copy = {0};
    text_put(&copy, (const char *)value);
    xmlFree(value);
    if (strpbrk(copy.bytes, "\t\r\n")) {
        registry_fault(it.all, element_place(it), "\"%s\" holds a tab or a line break", attribute);
    }
    return arena_keep(&it.all->memory, &copy);
}

const char *element_required(element it, const char *attribute) {
    const char *value = element_optional(it, attribute);
    if (!value || !*value) {
        registry_fault(it.all, element_place(it), "<%s> needs the attribute \"%s\"", name_of(it),
                       attribute);
    }
    return value ? value : "";
}

static const char *identifier(element it, const char *attribute, const char *alphabet,
                              const char *rule) {
    const char *value = element_required(it, attribute);
    if (value[strspn(value, alphabet)] || strspn(value, "0123456789_") > 0) {
        registry_fault(it.all, element_place(it), "%s=\"%s\" must be %s", attribute, value, rule);
    }
    return value;
}

const char *element_id(element it, const char *attribute) {
    return identifier(it, attribute, "abcdefghijklmnopqrstuvwxyz0123456789_",
                      "a small letter, then small letters, digits and _");
}

/* No digits: a spreadsheet would take LOOT2 for a cell. */
const char *element_capitals(element it, const char *attribute) {
    return identifier(it, attribute, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "capital letters");
}

int element_choice(element it, const char *attribute, const char *const *choices) {
    const char *value = element_optional(it, attribute);
    if (!value) {
        return 0;
    }
    for (int i = 0; choices[i]; i++) {
        if (strcmp(value, choices[i]) == 0) {
            return i;
        }
    }
    text known = {0};
    for (int i = 0; choices[i]; i++) {
        text_print(&known, " %s", choices[i]);
    }
    registry_fault(it.all, element_place(it), "unknown %s \"%s\"; use one of:%s", attribute, value,
                   arena_keep(&it.all->memory, &known));
    return 0;
}

bool element_flag(element it, const char *attribute, const char *only) {
    element_choice(it, attribute, (const char *const[]){only, NULL});
    return xmlHasProp(it.node, (const xmlChar *)attribute) != NULL;
}

static const char *translation(element parent, const char *language, layout as) {
    element it = element_child(parent, language, false);
    text words = {0};
    if (it.node) {
        bool is_named = element_is(parent, "argument") && element_is(it, "zh");
        allow_attributes(it, is_named ? "name also" : "");
        allow_children(it, "");
        xmlChar *content = xmlNodeGetContent(it.node);
        if (content) {
            static void (*const PUT[])(text *, const char *) = {[AS_LINE] = text_put_unwrapped,
                                                                [AS_MARKDOWN] = text_put_dedented,
                                                                [AS_WRITTEN] = text_put};
            PUT[as](&words, (const char *)content);
            xmlFree(content);
        }
    }
    if (words.length == 0) {
        registry_fault(parent.all, element_place(parent), "missing translation: <%s> has no <%s>",
                       name_of(parent), language);
    }
    return arena_keep(&parent.all->memory, &words);
}

wording element_wording(element it, layout as) {
    wording result = {.at = element_place(it)};
    result.in[SHEET_ENGLISH] = translation(it, "en", as);
    result.in[SHEET_CHINESE] = translation(it, "zh", as);

    /* A message may be figures and punctuation alone. */
    const char *chinese = result.in[SHEET_CHINESE];
    if (*chinese && utf16_length(chinese) == strlen(chinese) && !element_is(it, "message") &&
        !element_is(it, "text")) {
        registry_fault(it.all, result.at, "missing translation: the <zh> of <%s> is not Chinese",
                       name_of(it));
    }
    return result;
}
