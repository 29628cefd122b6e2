/* SHARD: a set in which duplicates pay tokens, and tokens buy what is missing. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_SHARD_H
#define LOOTODDS_CORE_FAMILY_SHARD_SHARD_H

#include "core/model/model.h"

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
double shard_total_price(const shard_rules *rules);

/* The model of the tries until the tokens cover the price of all that is missing.
 * ODDS_OUT_OF_RANGE if that price starts at 2^53 or more. */
odds_status shard_model(const shard_rules *rules, odds_job *job, odds_model *model);

#endif
