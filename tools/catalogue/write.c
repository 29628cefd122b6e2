#include "write.h"

static const struct {
    const char *path;
    void (*write)(text *to, const registry *all);
} files[] = {
    {"generated/ids.h", write_ids},
    {"generated/catalogue.c", write_tables},
    {"generated/CalcAddIns.xcu", write_calc_wizard},
    {"generated/xll_exports.c", write_xll_exports},
    {"generated/xll.def", write_xll_definition},
    {"generated/examples.tsv", write_examples},
    {"generated/XLootOdds.idl", write_idl},
    {"committed/idl/XLootOdds.idl", write_idl},
};

static void write_manual(const registry *all, sheet_language language, output_sink *sink,
                         void *context) {
    const char *folder = language == SHEET_ENGLISH ? "committed/docs" : "committed/docs/zh-CN";
    text path = {0}, content = {0};
    text_print(&path, "%s/reference/README.md", folder);
    write_index(&content, all, language);
    sink(context, path.bytes, &content);
    for (const topic *of = all->common->next; of; of = of->next) {
        if (of->declaration_count == 0) {
            continue;
        }
        path.length = content.length = 0;
        text_print(&path, "%s/reference/%s.md", folder, of->id);
        write_reference(&content, all, of, language);
        sink(context, path.bytes, &content);
    }
    text_free(&path);
    text_free(&content);
}

void write_outputs(const registry *all, output_sink *sink, void *context) {
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        text content = {0};
        files[i].write(&content, all);
        sink(context, files[i].path, &content);
        text_free(&content);
    }
    write_manual(all, SHEET_ENGLISH, sink, context);
    write_manual(all, SHEET_CHINESE, sink, context);
}
