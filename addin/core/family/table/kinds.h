/* What a player holds, as one count for each kind of item. Items are alike, and of one kind, where
 * each lacks one copy and swapping them leaves every table as it was: only how many of them are
 * owned then matters, so the chain is lumpable (Kemeny and Snell, 1960). Any other item is a kind
 * by itself, and counts its units. */
#ifndef LOOTODDS_CORE_FAMILY_TABLE_KINDS_H
#define LOOTODDS_CORE_FAMILY_TABLE_KINDS_H

#include "core/family/table/table.h"

/* All the counts, packed into bit fields with the first kind's highest. */
typedef uint64_t table_counts;

enum { TABLE_MAX_KINDS = 63 };
#define TABLE_NO_KIND SIZE_MAX

typedef struct {
    int64_t size;   /* the count at which it is complete */
    bool is_alike;  /* it counts different items, of which there are two or more */
    int shift;      /* of its field */
    uint64_t field; /* the mask, before shifting */
} table_kind;

typedef struct {
    table_kind kind[TABLE_MAX_KINDS];
    size_t count;
    int bits;

    /* By item. The first of alike items stands for all, and the others have TABLE_NO_KIND. */
    size_t *kind_of;

    size_t to_finish;
    bool wants_all;
    table_counts done; /* every kind complete, which also stands for any other way to be done */
} table_kinds;

/* `set` has been pruned, and can give enough items. ODDS_TOO_MUCH_WORK if the counts do not fit,
 * or are sure to have too many combinations. */
odds_status table_find_kinds(odds_job *job, const table_set *set, table_goal goal,
                             table_kinds *out);

static inline int64_t table_count_of(const table_kind *kind, table_counts counts) {
    return (int64_t)(counts >> kind->shift & kind->field);
}

/* `done` if these counts meet the goal, and otherwise the same counts. */
table_counts table_settle(const table_kinds *kinds, table_counts counts);

#endif
