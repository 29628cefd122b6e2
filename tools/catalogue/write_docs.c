/* The pages of reference, methods and limits, as Markdown. */
#include "write.h"

#include <string.h>

/* The pages' own words, in one language. */
typedef struct {
    const char *other_language, *other_folder;
    const char *reference, *methods, *limits;
    const char *argument_head, *function_head, *example_head, *topic_head, *limit_head;
    const char *required, *optional, *no_bound, *zero_too, *or_sum;
    const char *some_text, *text_with, *every_function, *limits_opening;
    const char *shape[SHAPE_RAW + 1];
} phrasebook;

static const phrasebook phrasebooks[SHEET_LANGUAGES] = {
    {.other_language = "简体中文",
     .other_folder = "zh-CN/",
     .reference = "Function reference",
     .methods = "Methods",
     .limits = "Limits",
     .argument_head = "| Argument | Takes | Left off | Meaning |",
     .function_head = "| Function | Answer |",
     .example_head = "| Case | Formula | Result |",
     .topic_head = "| Topic | Functions |",
     .limit_head = "| Functions | Limit |",
     .required = "required",
     .optional = "optional",
     .no_bound = "no bound",
     .zero_too = " (0 too)",
     .or_sum = ", or `\"sum\"`",
     .some_text = "text",
     .text_with = "text with ",
     .every_function = "Every function",
     .limits_opening = "Past a limit the answer is `#NUM!`, never an estimate. A family's name "
                       "stands for all its questions.",
     .shape = {"one value", "a list", "a list in order", "a square table",
               "a list in line with the first, or one value",
               "a table in line with the first list, or one value", "a list, or one value",
               "a list, a table, or one value", "cells"}},
    {.other_language = "English",
     .other_folder = "../",
     .reference = "函数参考",
     .methods = "计算方法",
     .limits = "规模上限",
     .argument_head = "| 参数 | 填什么 | 省略时 | 含义 |",
     .function_head = "| 函数 | 结果 |",
     .example_head = "| 场景 | 公式 | 结果 |",
     .topic_head = "| 主题 | 函数 |",
     .limit_head = "| 函数 | 上限 |",
     .required = "必填",
     .optional = "可省略",
     .no_bound = "不设上限",
     .zero_too = "（填 0 同省略）",
     .or_sum = "，或 `\"sum\"`",
     .some_text = "一段文字",
     .text_with = "一段文字，含 ",
     .every_function = "所有函数",
     .limits_opening = "超出上限时返回 `#NUM!`，绝不给估算值。模型名代表它的全部函数。",
     .shape = {"单个值", "列表", "有先后顺序的列表", "方阵", "与首个列表对齐的列表，或单个值",
               "与首个列表对齐的表格，或单个值", "列表或单个值", "列表、表格或单个值",
               "单元格区域"}},
};

/* `up` leads from the page to its language's folder, and `path` back down. */
static void put_heading(text *to, sheet_language language, const char *title, const char *up,
                        const char *path) {
    const phrasebook *say = &phrasebooks[language];
    text_print(to, "<!-- " GENERATED_NOTICE " -->\n# %s\n\n", title);
    text_print(to, "[%s](%sreference/README.md) · [%s](%smethods.md) · [%s](%slimits.md) · ",
               say->reference, up, say->methods, up, say->limits, up);
    text_print(to, "[%s](%s%s%s%s.md)\n", say->other_language, up, say->other_folder,
               *up ? "reference/" : "", path);
}

static void put_paragraphs(text *to, const char *markdown) {
    if (markdown) {
        text_print(to, "\n%s\n", markdown);
    }
}

static void put_table_head(text *to, const char *head) {
    text_print(to, "\n%s\n|", head);
    for (const char *bar = strchr(head + 1, '|'); bar; bar = strchr(bar + 1, '|')) {
        text_put(to, "---|");
    }
    text_put(to, "\n");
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

static const char *when_left_off(const argument *it, const phrasebook *say) {
    if (!it->fallback) {
        return say->required;
    }
    if (strcmp(it->fallback, "none") == 0) {
        return say->optional;
    }
    return strcmp(it->fallback, "inf") == 0 ? say->no_bound : it->fallback;
}

static void put_argument(text *to, const argument *it, sheet_language language) {
    const phrasebook *say = &phrasebooks[language];
    text_print(to, "| `%s`", it->is.name[SHEET_ENGLISH]);
    if (language != SHEET_ENGLISH) {
        put_cell(to, " ", it->is.name[language], "");
    }
    text_print(to, " | %s%s | %s%s", say->shape[it->is.shape], it->is.takes_sum ? say->or_sum : "",
               when_left_off(it, say), it->is.zero_is_default ? say->zero_too : "");
    put_cell(to, " | ", it->is.help[language], " |\n");
}

/* One table for a run of functions, with each argument once. */
static void put_arguments(text *to, const function *first, size_t count, sheet_language language) {
    bool listed[SHEET_MAX_SLOTS] = {false}, any = false;
    for (const function *it = first; it < first + count; it++) {
        size_t listed_count =
            it->name_count ? it->argument_count + it->name_count : parameter_count(it);
        for (size_t i = 0; i < listed_count; i++) {
            if (!any) {
                put_table_head(to, phrasebooks[language].argument_head);
            }
            if (!listed[it->slot[i]]) {
                put_argument(to, it->arguments[i], language);
            }
            any = listed[it->slot[i]] = true;
        }
    }
}

static void put_examples(text *to, const function *of, sheet_language language) {
    const phrasebook *say = &phrasebooks[language];
    for (const example *it = NULL; (it = next_example(of, it)) != NULL;) {
        put_cell(to, "| ", it->note.in[language], " | ");
        put_cell(to, "`=", it->formula, "` | ");
        if (!it->result) {
            text_print(to, "%s |\n", say->some_text);
        } else {
            bool is_part = it->result[0] == '~';
            text_put(to, is_part ? say->text_with : "");
            put_cell(to, "`", it->result + is_part, "` |\n");
        }
    }
}

static void put_signature(text *to, const char *before, const function *of, const char *after) {
    text_print(to, "%s`%s(", before, of->name);
    put_argument_names(to, of, SHEET_ENGLISH, ", ");
    text_print(to, ")`%s", after);
}

/* A function, or all the questions of a family. */
static void put_section(text *to, const function *first, size_t count, sheet_language language) {
    const phrasebook *say = &phrasebooks[language];
    text_print(to, "\n## %s\n", first->declared->name);
    if (first->question) {
        put_table_head(to, say->function_head);
        for (size_t i = 0; i < count; i++) {
            put_signature(to, "| ", &first[i], " | ");
            put_cell(to, "", first[i].help[language], " |\n");
        }
    } else {
        put_signature(to, "\n", first, "\n");
        put_paragraphs(to, first->help[language]);
    }
    put_arguments(to, first, count, language);
    put_paragraphs(to, first->declared->details.in[language]);
    put_table_head(to, say->example_head);
    for (size_t i = 0; i < count; i++) {
        put_examples(to, &first[i], language);
    }
}

void write_reference(text *to, const registry *all, const topic *of, sheet_language language) {
    put_heading(to, language, of->title.in[language], "../", of->id);
    put_paragraphs(to, of->about.in[language]);
    for (size_t i = 0, count; i < all->function_count; i += count) {
        const function *first = &all->functions[i];
        count = first->question ? all->common->declaration_count : 1;
        if (first->home == of) {
            put_section(to, first, count, language);
        }
    }
}

static void put_topic_row(text *to, const registry *all, const topic *of, sheet_language language) {
    put_cell(to, "| [", of->title.in[language], "]");
    text_print(to, "(%s.md) |", of->id);
    for (size_t i = 0; i < all->function_count; i++) {
        const function *it = &all->functions[i];
        if (it->home == of) {
            text_print(to, " [`%s`](%s.md#", it->name, of->id);
            text_put_lower(to, it->declared->name);
            text_put(to, ")");
        }
    }
    text_put(to, " |\n");
}

void write_index(text *to, const registry *all, sheet_language language) {
    const phrasebook *say = &phrasebooks[language];
    put_heading(to, language, say->reference, "../", "README");
    put_table_head(to, say->topic_head);
    for (const topic *of = all->common->next; of; of = of->next) {
        if (of->declaration_count > 0) {
            put_topic_row(to, all, of, language);
        }
    }
    text_print(to, "\n## %s\n", all->common->title.in[language]);
    put_paragraphs(to, all->common->about.in[language]);
}

void write_methods(text *to, const registry *all, sheet_language language) {
    put_heading(to, language, phrasebooks[language].methods, "", "methods");
    put_paragraphs(to, all->common->method.in[language]);
    for (const topic *of = all->common->next; of; of = of->next) {
        if (of->method.in[language]) {
            text_print(to, "\n## [%s](reference/%s.md)\n", of->title.in[language], of->id);
            put_paragraphs(to, of->method.in[language]);
        }
    }
}

static void put_limit(text *to, const limit *it, sheet_language language) {
    const char *cursor = it->functions, *name;
    text_put(to, "|");
    for (size_t length; (length = next_word(&cursor, &name)) > 0;) {
        if (word_is(name, length, "*")) {
            text_print(to, " %s", phrasebooks[language].every_function);
        } else {
            text_print(to, " `%.*s`", (int)length, name);
        }
    }
    put_cell(to, " | ", it->row.in[language], " |\n");
}

void write_limits(text *to, const registry *all, sheet_language language) {
    const phrasebook *say = &phrasebooks[language];
    put_heading(to, language, say->limits, "", "limits");
    put_paragraphs(to, say->limits_opening);
    put_table_head(to, say->limit_head);
    for (const topic *of = all->common; of; of = of->next) {
        for (size_t i = 0; i < of->limit_count; i++) {
            put_limit(to, &of->limits[i], language);
        }
    }
}
