/* For a goal of single copies: the terms of inclusion-exclusion over the sets of items. */
#ifndef LOOTODDS_CORE_FAMILY_TABLE_SUBSETS_H
#define LOOTODDS_CORE_FAMILY_TABLE_SUBSETS_H

#include "core/family/table/kinds.h"
#include "core/model/inclusion_exclusion.h"

/* How many sets differ, with alike items taken as the same. INFINITY unless every item lacks one
 * copy. */
double table_count_subsets(const table_kinds *kinds);

/* Fills in the terms and their roundings, and gives a number of tries that T is never below. */
odds_status table_list_subsets(odds_job *job, const table_set *set, const table_kinds *kinds,
                               odds_signed_sum *out, double *least);

#endif
