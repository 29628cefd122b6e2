/* SHARD's rules: duplicates pay tokens, and tokens buy what is missing. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_RULES_H
#define LOOTODDS_CORE_FAMILY_SHARD_RULES_H

#include <stdbool.h>
#include <stddef.h>

/* Tokens are whole numbers up to 2^53. */
typedef struct {
    double chance; /* 0 for a row that is only sold */
    double refund; /* for each duplicate */
    double price;  /* 0 for an unwanted row */
    bool owned;
} shard_row;

/* One try gives one row, or nothing. */
typedef struct {
    const shard_row *row; /* must last as long as the model */
    size_t rows;
    double nothing;
    double held;   /* tokens at the start */
    double income; /* tokens from every try */
} shard_rules;

/* The price of all that is missing at the start. */
static inline double shard_total_price(const shard_rules *rules) {
    double total = 0;
    for (size_t i = 0; i < rules->rows; i++) {
        total += rules->row[i].owned ? 0 : rules->row[i].price;
    }
    return total;
}

#endif
