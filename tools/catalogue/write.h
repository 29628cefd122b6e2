/* Everything that is made from a registry that has passed its check. */
#ifndef LOOTODDS_CATALOGUE_WRITE_H
#define LOOTODDS_CATALOGUE_WRITE_H

#include "registry.h"

/* Takes one finished file. `path` starts with generated/ for the build's own files, and with
 * committed/ for those that the repository holds. */
typedef void output_sink(void *context, const char *path, const text *content);

void write_outputs(const registry *all, output_sink *sink, void *context);

#define GENERATED_NOTICE "Generated from registry/ by tools/catalogue. Do not edit."

void write_ids(text *to, const registry *all);
void write_tables(text *to, const registry *all);

void write_idl(text *to, const registry *all);
void write_calc_wizard(text *to, const registry *all);
void write_xll_exports(text *to, const registry *all);
void write_xll_definition(text *to, const registry *all);
void write_examples(text *to, const registry *all);

void write_reference(text *to, const registry *all, const topic *of, sheet_language language);
void write_index(text *to, const registry *all, sheet_language language);

#endif
