/* Turns declarations into functions, and checks what no one element shows. */
#include "registry.h"

#include <string.h>

enum {
    EXCEL_MAX_TEXT = 255, /* of any operand of a registration */
    EXCEL_MAX_FORMULA = 8192,
    MAX_FIGURES = 6, /* as many as a sheet_phrase carries */
    MAX_QUOTES = 3
};

static const char what_mark[] = "{what}";

static void check_length(registry *all, place at, const char *what, const char *words) {
    if (utf16_length(words) > EXCEL_MAX_TEXT) {
        registry_fault(all, at, "%s is too long for Excel: %zu characters, of at most %d", what,
                       utf16_length(words), EXCEL_MAX_TEXT);
    }
}

static const argument *find_argument(const topic *in, const char *id, size_t length) {
    for (size_t i = 0; i < in->argument_count; i++) {
        if (word_is(id, length, in->arguments[i].id)) {
            return &in->arguments[i];
        }
    }
    return NULL;
}

/* Looks in `pool` and then among the common arguments. NULL, with a fault, for an unknown id. */
static const argument *look_up(registry *all, place at, const topic *pool, const char *id,
                               size_t length, size_t *slot) {
    const topic *common = all->common, *owner = find_argument(pool, id, length) ? pool : common;
    const argument *found = find_argument(owner, id, length);
    if (!found) {
        registry_fault(all, at, "unknown argument \"%.*s\"", (int)length, id);
        return NULL;
    }
    *slot = (owner == common ? 0 : common->argument_count) + (size_t)(found - owner->arguments);
    return found;
}

static sheet_slots slots_named(registry *all, place at, const topic *pool, const char *ids) {
    sheet_slots set = 0;
    const char *id;
    for (size_t length, slot; (length = next_word(&ids, &id)) > 0;) {
        if (look_up(all, at, pool, id, length, &slot) && slot < SHEET_MAX_SLOTS) {
            set |= (sheet_slots)1 << slot;
        }
    }
    return set;
}

static void check_pool(registry *all, const topic *in) {
    size_t shared = in == all->common ? 0 : all->common->argument_count;
    if (shared + in->argument_count > SHEET_MAX_SLOTS) {
        registry_fault(all, in->at, "more than %d arguments, the common ones included",
                       SHEET_MAX_SLOTS);
    }
    for (size_t i = 0; i < in->argument_count; i++) {
        argument *it = &in->arguments[i];
        if (find_argument(in, it->id, strlen(it->id)) != it) {
            registry_fault(all, it->at, "a second argument \"%s\"", it->id);
        }
        for (int language = 0; language < SHEET_LANGUAGES; language++) {
            check_length(all, it->at, "the argument's help", it->is.help[language]);
        }
        it->is.with = slots_named(all, it->at, in, it->with);
        it->is.without = slots_named(all, it->at, in, it->without);
    }
}

/* `rest` follows the figure's digit: "}", "%}" or "|one|many}". */
static bool ends_placeholder(const char *rest) {
    if (*rest == '|') {
        const char *bar = rest + 1 + strcspn(rest + 1, "{|}");
        return *bar == '|' && bar[1 + strcspn(bar + 1, "{|}")] == '}';
    }
    return rest[*rest == '%'] == '}';
}

/* Bit k: {k} is shown as a number. Bit MAX_FIGURES + k: as a percentage. Then a bit for each
 * of {a}, {b} and {c}. The add-in trusts every opening brace to start a placeholder. */
static unsigned figures_shown(registry *all, place at, const char *words) {
    unsigned shown = 0;
    for (const char *open = strchr(words, '{'); open; open = strchr(open + 1, '{')) {
        int figure = open[1] - '0', quote = (open[1] | ' ') - 'a';
        if (quote >= 0 && quote < MAX_QUOTES && open[2] == '}') {
            shown |= 1U << (2 * MAX_FIGURES + quote);
        } else if (figure < 0 || figure >= MAX_FIGURES || !ends_placeholder(open + 2)) {
            registry_fault(all, at,
                           "bad placeholder: a brace opens {0}, {0%%} or {0|one|many}, up to {%d}",
                           MAX_FIGURES - 1);
        } else if (open[2] != '|') {
            shown |= 1U << (open[2] == '%' ? MAX_FIGURES + figure : figure);
        }
    }
    return shown;
}

static void check_messages(registry *all, const topic *in) {
    for (size_t i = 0; i < in->message_count; i++) {
        const message *it = &in->messages[i];
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(in->messages[earlier].id, it->id) == 0) {
                registry_fault(all, it->words.at, "a second message \"%s\"", it->id);
            }
        }
        if (it->is_verbatim) {
            continue;
        }
        unsigned english = figures_shown(all, it->words.at, it->words.in[SHEET_ENGLISH]);
        if (english != figures_shown(all, it->words.at, it->words.in[SHEET_CHINESE])) {
            registry_fault(all, it->words.at, "the placeholders of \"%s\" differ between languages",
                           it->id);
        }
    }
}

/* Appends the arguments that `ids` lists, and counts them in `count`. */
static void add_arguments(registry *all, function *to, place at, const char *ids, const topic *pool,
                          size_t *count) {
    size_t most = count == &to->argument_count ? SHEET_MAX_ARGUMENTS : SHEET_MAX_SLOTS;
    const char *id;
    for (size_t length, slot; (length = next_word(&ids, &id)) > 0;) {
        const argument *found = look_up(all, at, pool, id, length, &slot);
        size_t next = parameter_count(to);
        if (found && next == most) {
            registry_fault(all, at, "%s has more than %zu arguments", to->name, most);
        } else if (found) {
            to->slot[next] = slot;
            to->arguments[next] = found;
            ++*count;
        }
    }
}

static const char *fill_in_what(registry *all, const char *pattern, const char *what) {
    text help = {0};
    for (const char *mark; (mark = strstr(pattern, what_mark)) != NULL;) {
        text_add(&help, pattern, (size_t)(mark - pattern));
        text_put(&help, what);
        pattern = mark + strlen(what_mark);
    }
    text_put(&help, pattern);
    return arena_keep(&all->memory, &help);
}

static void add_function(registry *all, const topic *home, const declaration *declared,
                         const declaration *question) {
    function *it = &all->functions[all->function_count++];
    text name = {0};
    text_print(&name, "%s%s", declared->name, question ? question->name : "");
    it->name = arena_keep(&all->memory, &name);
    it->home = home;
    it->declared = declared;
    it->question = question;
    it->returns = (question ? question : declared)->returns;
    for (int language = 0; language < SHEET_LANGUAGES; language++) {
        const char *own = declared->help.in[language];
        it->help[language] = question ? fill_in_what(all, question->help.in[language], own) : own;
    }
    if (question) {
        add_arguments(all, it, question->at, question->arguments, all->common, &it->argument_count);
    }
    add_arguments(all, it, declared->at, declared->arguments, home, &it->argument_count);
    add_arguments(all, it, declared->at, declared->names, home, &it->name_count);
    add_arguments(all, it, declared->at, declared->repeated, home, &it->repeated_count);
    it->either = slots_named(all, declared->at, home, declared->either);
}

static void add_family(registry *all, const topic *home, const declaration *family) {
    const topic *common = all->common;
    for (size_t i = 0; i < common->declaration_count; i++) {
        add_function(all, home, family, &common->declarations[i]);
    }
    for (size_t i = 0; i < family->example_count; i++) {
        const example *it = &family->examples[i];
        bool known = false;
        for (size_t k = 0; k < common->declaration_count; k++) {
            known |= strcmp(it->question, common->declarations[k].name) == 0;
        }
        if (!known) {
            registry_fault(all, it->note.at, "unknown question \"%s\"", it->question);
        }
    }
}

static void list_functions(registry *all) {
    size_t most = 0;
    for (const topic *in = all->common->next; in; in = in->next) {
        most += in->declaration_count * (all->common->declaration_count + 1);
    }
    all->functions = arena_take(&all->memory, most, sizeof(function));
    for (const topic *in = all->common->next; in; in = in->next) {
        for (size_t i = 0; i < in->declaration_count; i++) {
            if (in->declarations[i].kind == KIND_FAMILY) {
                add_family(all, in, &in->declarations[i]);
            } else {
                add_function(all, in, &in->declarations[i], NULL);
            }
        }
    }
}

/* Of `either`, the one that is given as a list leads, so together they count as one first list. */
static void check_arguments(registry *all, const function *it) {
    size_t first_lists = 0, alternatives = 0, companions = 0;
    for (size_t i = 0; i < it->argument_count + it->name_count; i++) {
        const sheet_parameter *is = &it->arguments[i]->is;
        bool is_alternative =
            it->slot[i] < SHEET_MAX_SLOTS && sheet_has_slot(it->either, it->slot[i]);
        *(is_alternative ? &alternatives : &first_lists) += sheet_is_first_list(is->shape);
        companions += is->shape == SHAPE_COMPANION || is->shape == SHAPE_COMPANION_TABLE;
        for (size_t earlier = 0; earlier < i; earlier++) {
            for (int language = 0; language < SHEET_LANGUAGES; language++) {
                const char *name = is->name[language];
                if (strcmp(name, it->arguments[earlier]->is.name[language]) == 0) {
                    registry_fault(all, it->declared->at, "%s takes \"%s\" twice", it->name, name);
                }
            }
        }
    }
    first_lists += alternatives > 0;
    if (first_lists > 1 || (companions > 0 && first_lists == 0)) {
        registry_fault(all, it->declared->at, "%s needs exactly one first list", it->name);
    }
}

static void check_wizard_text(registry *all, const function *it) {
    for (int language = 0; language < SHEET_LANGUAGES; language++) {
        text names = {0};
        put_argument_names(&names, it, (sheet_language)language, ",");
        check_length(all, it->declared->at, "the list of argument names", names.bytes);
        text_free(&names);
        check_length(all, it->declared->help.at, "the description", it->help[language]);
    }
}

static void check_examples(registry *all, const function *of) {
    if (!next_example(of, NULL)) {
        registry_fault(all, of->declared->at, "missing example for %s", of->name);
    }
    bool result_may_change = of->returns == RETURNS_SENTENCE || parameter_count(of) == 0;
    for (const example *it = NULL; (it = next_example(of, it)) != NULL;) {
        if (!it->result && !result_may_change) {
            registry_fault(all, it->note.at, "the example of %s has no result", of->name);
        }
        const char *call = strstr(it->formula, of->name);
        if (!call || call[strlen(of->name)] != '(') {
            registry_fault(all, it->note.at, "the example does not call %s", of->name);
        }
        if (utf16_length(it->formula) > EXCEL_MAX_FORMULA) {
            registry_fault(all, it->note.at, "the formula is too long for Excel");
        }
    }
}

static bool answers_to(const function *it, const char *name, size_t length) {
    return word_is(name, length, it->name) || word_is(name, length, it->declared->name);
}

/* Marks the functions that the row names. */
static void check_limit(registry *all, const topic *in, const limit *row, bool *has_limit) {
    const char *cursor = row->functions, *name;
    for (size_t length; (length = next_word(&cursor, &name)) > 0;) {
        bool known = in == all->common && word_is(name, length, "*");
        for (size_t i = 0; i < all->function_count; i++) {
            if (answers_to(&all->functions[i], name, length)) {
                known = has_limit[i] = true;
            }
        }
        if (!known) {
            registry_fault(all, row->row.at, "unknown function \"%.*s\"", (int)length, name);
        }
    }
}

static void check_function(registry *all, const function *it, bool has_limit) {
    for (const function *earlier = all->functions; earlier < it; earlier++) {
        if (strcmp(earlier->name, it->name) == 0) {
            registry_fault(all, it->declared->at, "a second function %s", it->name);
        }
    }
    if (!has_limit) {
        registry_fault(all, it->declared->at, "missing limit: no <limit> names %s", it->name);
    }
    check_arguments(all, it);
    check_wizard_text(all, it);
    check_examples(all, it);
}

static void check_topic(registry *all, const topic *in, bool *has_limit) {
    for (const topic *earlier = all->common; earlier != in; earlier = earlier->next) {
        if (strcmp(earlier->id, in->id) == 0) {
            registry_fault(all, in->at, "a second catalogue \"%s\"", in->id);
        }
    }
    check_pool(all, in);
    check_messages(all, in);
    for (size_t i = 0; i < in->limit_count; i++) {
        check_limit(all, in, &in->limits[i], has_limit);
    }
}

bool registry_check(registry *all) {
    if (all->faults.length > 0) {
        return false;
    }
    if (all->common) {
        list_functions(all);
    }
    if (all->function_count == 0) {
        registry_fault(all, all->common ? all->common->at : (place){"registry", 1},
                       "no file declares a function");
        return false;
    }
    bool *has_limit = arena_take(&all->memory, all->function_count, sizeof(bool));
    for (const topic *in = all->common; in; in = in->next) {
        check_topic(all, in, has_limit);
    }
    for (size_t i = 0; i < all->function_count; i++) {
        check_function(all, &all->functions[i], has_limit[i]);
    }
    return all->faults.length == 0;
}
