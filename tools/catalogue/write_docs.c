/* The reference, as Markdown: an index, and a page for each topic. Its own words are the texts of
 * registry/manual.xml. */
#include "write.h"

#include <string.h>

typedef struct {
    text *to;
    const registry *all;
    const topic *of;
    sheet_language language;
} page;

/* An id with no text stands for itself, as in the tests' small registries. */
static const char *say_in(const registry *all, sheet_language language, const char *id) {
    for (const topic *in = all->common; in; in = in->next) {
        for (size_t i = 0; strcmp(in->id, "manual") == 0 && i < in->message_count; i++) {
            if (strcmp(in->messages[i].id, id) == 0) {
                return in->messages[i].words.in[language];
            }
        }
    }
    return id;
}

static const char *say(const page *on, const char *id) {
    return say_in(on->all, on->language, id);
}

static void put_title(const page *on, const char *title, const char *file) {
    bool is_english = on->language == SHEET_ENGLISH;
    text_print(on->to, "<!-- " GENERATED_NOTICE " -->\n# %s\n\n", title);
    text_print(on->to, "[%s](../README.md) · [%s](README.md) · [%s](%s/reference/%s.md)\n",
               say(on, "manual"), say(on, "reference"),
               say_in(on->all, is_english ? SHEET_CHINESE : SHEET_ENGLISH, "language"),
               is_english ? "../zh-CN" : "../..", file);
}

static void put_heading(const page *on, const char *heading) {
    text_print(on->to, "\n## %s\n", heading);
}

static void put_paragraphs(const page *on, const char *markdown) {
    if (markdown) {
        text_print(on->to, "\n%s\n", markdown);
    }
}

static void put_table_head(const page *on, const char *head) {
    text_print(on->to, "\n%s\n|", head);
    for (const char *bar = strchr(head + 1, '|'); bar; bar = strchr(bar + 1, '|')) {
        text_put(on->to, "---|");
    }
    text_put(on->to, "\n");
}

/* A bar would end the table's cell, even inside code. */
static void put_cell(text *to, const char *before, const char *content, const char *after) {
    text_put(to, before);
    for (const char *at = content; *at; at++) {
        text_put(to, *at == '|' && (at == content || at[-1] != '\\') ? "\\" : "");
        text_add(to, at, 1);
    }
    text_put(to, after);
}

/* Adds to a list of names. `opening` goes before the first, and is then cleared. */
static void put_listed(const page *on, const char **opening, const char *name) {
    text_print(on->to, "%s`%s`", *opening ? *opening : say(on, "comma"), name);
    *opening = NULL;
}

/* The page's functions in turn: start from NULL, which also ends them. */
static const function *next_function(const page *on, const function *after) {
    const function *end = on->all->functions + on->all->function_count;
    const function *it = after ? after + 1 : on->all->functions;
    while (it < end && it->home != on->of) {
        it++;
    }
    return it < end ? it : NULL;
}

static void put_functions(const page *on) {
    put_heading(on, say(on, "functions"));
    put_table_head(on, say(on, "function_head"));
    for (const function *it = NULL; (it = next_function(on, it)) != NULL;) {
        text_print(on->to, "| `%s(", it->name);
        put_argument_names(on->to, it, SHEET_ENGLISH, ", ");
        put_cell(on->to, ")` | ", it->help[on->language], " |\n");
    }
}

/* An argument, and how the page's functions use it. */
typedef struct {
    const argument *it;
    bool is_name;        /* given by name, in either language */
    bool is_alternative; /* its first user can do with another in its place */
} use;

/* A topic's own arguments may hide as many common ones. */
typedef struct {
    use at[2 * SHEET_MAX_SLOTS];
    size_t count;
} uses;

static const char *name_of(const argument *it) {
    return it->is.name[SHEET_ENGLISH];
}

/* The pairs that follow a function with names are those names. */
static size_t listed_count(const function *of) {
    return of->name_count ? of->argument_count + of->name_count : parameter_count(of);
}

static uses find_uses(const page *on) {
    uses found = {0};
    for (const function *user = NULL; (user = next_function(on, user)) != NULL;) {
        for (size_t i = 0; i < listed_count(user); i++) {
            size_t k = 0;
            while (k < found.count && found.at[k].it != user->arguments[i]) {
                k++;
            }
            if (k == found.count) {
                found.at[found.count++] =
                    (use){user->arguments[i], false, sheet_has_slot(user->either, user->slot[i])};
            }
            found.at[k].is_name |= user->name_count > 0 && i >= user->argument_count;
        }
    }
    return found;
}

/* Whether none before it has its name or, with `by_help`, its name and its meaning. */
static bool is_first(const page *on, const uses *among, size_t index, bool by_help) {
    const argument *it = among->at[index].it;
    for (size_t i = 0; i < index; i++) {
        const argument *other = among->at[i].it;
        if (strcmp(name_of(other), name_of(it)) == 0 &&
            (!by_help || strcmp(other->is.help[on->language], it->is.help[on->language]) == 0)) {
            return false;
        }
    }
    return true;
}

static const char *what_it_takes(const page *on, const argument *it) {
    static const char *const ids[SHAPE_RAW + 1] = {
        "takes_one",    "takes_rows",          "takes_steps",
        "takes_square", "takes_companion",     "takes_companion_table",
        "takes_list",   "takes_list_or_table", "takes_cells"};
    return say(on, ids[it->is.shape]);
}

static const char *when_left_off(const page *on, const use *of) {
    const char *fallback = of->it->fallback;
    if (!fallback) {
        return of->is_alternative ? say(on, "optional") : say(on, "required");
    }
    if (strcmp(fallback, "none") == 0) {
        return say(on, "optional");
    }
    return strcmp(fallback, "inf") == 0 ? say(on, "no_bound") : fallback;
}

/* What a name means to the functions that read it in a way of their own. */
static void put_variant(const page *on, const argument *variant) {
    const char *opening = say(on, "variant_opens");
    const declaration *last = NULL;
    for (const function *user = NULL; (user = next_function(on, user)) != NULL;) {
        for (size_t i = 0; i < listed_count(user); i++) {
            if (user->arguments[i] == variant && user->declared != last) {
                put_listed(on, &opening, user->declared->name);
                last = user->declared;
            }
        }
    }
    put_cell(on->to, say(on, "variant_closes"), variant->is.help[on->language], "");
}

static void put_argument(const page *on, const uses *among, size_t index) {
    const use *first = &among->at[index];
    const sheet_parameter *is = &first->it->is;
    text_print(on->to, "| `%s`", name_of(first->it));
    if (first->is_name || on->language == SHEET_CHINESE) {
        put_cell(on->to, " ", is->name[SHEET_CHINESE], "");
    }
    text_print(on->to, " | %s%s | %s", what_it_takes(on, first->it),
               is->takes_sum ? say(on, "or_sum") : "", when_left_off(on, first));
    put_cell(on->to, " | ", is->help[on->language], "");
    for (size_t i = index + 1; i < among->count; i++) {
        const argument *later = among->at[i].it;
        if (strcmp(name_of(later), name_of(first->it)) == 0 && is_first(on, among, i, true)) {
            put_variant(on, later);
        }
    }
    text_put(on->to, " |\n");
}

static void put_zeros(const page *on, const uses *among) {
    const char *opening = say(on, "zero_opens");
    for (size_t i = 0; i < among->count; i++) {
        if (among->at[i].it->is.zero_is_default && is_first(on, among, i, false)) {
            text_put(on->to, opening ? "\n" : "");
            put_listed(on, &opening, name_of(among->at[i].it));
        }
    }
    if (!opening) {
        text_print(on->to, "%s\n", say(on, "full_stop"));
    }
}

static void put_arguments(const page *on) {
    uses found = find_uses(on);
    put_heading(on, say(on, "arguments"));
    put_table_head(on, say(on, "argument_head"));
    for (size_t i = 0; i < found.count; i++) {
        if (is_first(on, &found, i, false)) {
            put_argument(on, &found, i);
        }
    }
    put_zeros(on, &found);
}

/* One sentence, of those of a function's names that are in `wanted`. */
static void put_names(const page *on, const function *of, const char *opening, sheet_slots wanted) {
    for (size_t i = of->argument_count; i < of->argument_count + of->name_count; i++) {
        if (sheet_has_slot(wanted, of->slot[i])) {
            put_listed(on, &opening, name_of(of->arguments[i]));
        }
    }
    text_put(on->to, opening ? "" : say(on, "full_stop"));
}

/* A section for each function, or family, of which there is more to say than its row. */
static void put_details(const page *on) {
    const declaration *last = NULL;
    for (const function *it = NULL; (it = next_function(on, it)) != NULL; last = it->declared) {
        const char *details = it->declared->details.in[on->language];
        if (it->declared == last || (!details && it->name_count == 0)) {
            continue;
        }
        text_print(on->to, "\n### %s\n", it->declared->name);
        if (it->name_count > 0) {
            text_put(on->to, "\n");
            put_names(on, it, say(on, "names_open"), ~(sheet_slots)0);
            put_names(on, it, say(on, "either_opens"), it->either);
            text_put(on->to, "\n");
        }
        put_paragraphs(on, details);
    }
}

static void put_example(const page *on, const example *it) {
    put_cell(on->to, "| ", it->note.in[on->language], " | ");
    put_cell(on->to, "`=", it->formula, "` | ");
    if (!it->result) {
        text_print(on->to, "%s |\n", say(on, "some_text"));
        return;
    }
    bool is_part = it->result[0] == '~';
    text_put(on->to, is_part ? say(on, "text_with") : "");
    put_cell(on->to, "`", it->result + is_part, "` |\n");
}

static void put_examples(const page *on) {
    put_heading(on, say(on, "examples"));
    put_table_head(on, say(on, "example_head"));
    for (const function *of = NULL; (of = next_function(on, of)) != NULL;) {
        for (const example *it = NULL; (it = next_example(of, it)) != NULL;) {
            put_example(on, it);
        }
    }
}

static void put_limit(const page *on, const limit *it) {
    const char *cursor = it->functions, *name;
    text_put(on->to, "|");
    for (size_t length; (length = next_word(&cursor, &name)) > 0;) {
        if (word_is(name, length, "*")) {
            text_print(on->to, " %s", say(on, "every_function"));
        } else {
            text_print(on->to, " `%.*s`", (int)length, name);
        }
    }
    put_cell(on->to, " | ", it->row.in[on->language], " |\n");
}

static void put_method_and_limits(const page *on) {
    if (on->of->method.in[on->language]) {
        put_heading(on, say(on, "method"));
        put_paragraphs(on, on->of->method.in[on->language]);
    }
    put_heading(on, say(on, "limits"));
    put_paragraphs(on, on->of == on->all->common ? NULL : say(on, "limits_opening"));
    put_table_head(on, say(on, "limit_head"));
    for (size_t i = 0; i < on->of->limit_count; i++) {
        put_limit(on, &on->of->limits[i]);
    }
}

static void put_contents(const page *on) {
    const char *const headings[] = {say(on, "functions"), say(on, "arguments"), say(on, "examples"),
                                    on->of->method.in[on->language] ? say(on, "method") : NULL,
                                    say(on, "limits")};
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++) {
        if (headings[i]) {
            text_print(on->to, "%s[%s](#", i == 0 ? "\n" : " · ", headings[i]);
            text_put_lower(on->to, headings[i]);
            text_put(on->to, ")");
        }
    }
    text_put(on->to, "\n");
}

void write_reference(text *to, const registry *all, const topic *of, sheet_language language) {
    const page on = {to, all, of, language};
    put_title(&on, of->title.in[language], of->id);
    put_contents(&on);
    put_paragraphs(&on, of->about.in[language]);
    put_functions(&on);
    put_arguments(&on);
    put_details(&on);
    put_examples(&on);
    put_method_and_limits(&on);
}

static void put_topic_row(const page *on) {
    put_cell(on->to, "| [", on->of->title.in[on->language], "]");
    text_print(on->to, "(%s.md) |", on->of->id);
    for (const function *it = NULL; (it = next_function(on, it)) != NULL;) {
        text_print(on->to, " `%s`", it->name);
    }
    text_put(on->to, " |\n");
}

void write_index(text *to, const registry *all, sheet_language language) {
    const page on = {to, all, all->common, language};
    put_title(&on, say(&on, "reference"), "README");
    put_table_head(&on, say(&on, "topic_head"));
    for (const topic *of = all->common->next; of; of = of->next) {
        if (of->declaration_count > 0) {
            put_topic_row(&(page){to, all, of, language});
        }
    }
    put_heading(&on, all->common->title.in[language]);
    put_paragraphs(&on, all->common->about.in[language]);
    put_method_and_limits(&on);
}
