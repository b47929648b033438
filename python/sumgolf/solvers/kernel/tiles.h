/* The positive integers that a few tiles make, and the steps between two such tables.
 *
 * The values are plain integers. The caller sees to it that the product of a hand's tiles, each
 * plus one, is below 2^60: that bounds every value, and every product of two.
 */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A band is a quarter of the way from one power of two to the next. */
enum { BANDS = 4 * 64 };

static inline size_t band_of(uint64_t value) {
    int zeros = __builtin_clzll(value | 1);
    return (size_t)(4 * (63 - zeros)) + (value << zeros >> 61 & 3);
}

/* Values are read and written so many at a time, and an array of them has that much to spare. */
enum { BLOCK = 8 };

/* Ordered by band, which is nearly as good as sorted and far cheaper. */
typedef struct {
    size_t count;
    const uint64_t *values;
    const bool *is_sum; /* or a difference; any other is a product, a quotient or a lone tile */
    bool may_be_spared; /* whether tiles may be left over */
    uint32_t band_starts[BANDS + 1];
} Integers;

typedef struct {
    const uint64_t *begin, *end;
} Span;

/* The values from `least` to `most`, and the rest of their bands. The end may come first. */
static inline Span about(const Integers *table, uint64_t least, uint64_t most) {
    return (Span){table->values + table->band_starts[band_of(least)],
                  table->values + table->band_starts[most ? band_of(most) + 1 : 0]};
}

/* The results that matter, both ends included. Neither is 0 or above 2^63. */
typedef struct {
    uint64_t least, most;
} Window;

/* The values of `small` from one place up to another, each with every value of `large`. The loop
 *
 *     for (Pairs pairs = {.small = small, .large = large}; next_pairs(&pairs);)
 *
 * takes so many at a time that their results still fit the nearest cache.
 */
typedef struct {
    const Integers *small, *large;
    size_t from, to;
} Pairs;

enum { PAIRS_AT_ONCE = 1 << 10 };

static inline bool next_pairs(Pairs *pairs) {
    pairs->from = pairs->to;
    pairs->to += 1 + PAIRS_AT_ONCE / (pairs->large->count + 1);
    pairs->to = pairs->to < pairs->small->count ? pairs->to : pairs->small->count;
    return pairs->from < pairs->to;
}

/* Each lists results at `out`, and returns the end of the list. Every result in the window is
 * there, unless a split with a still smaller part has it. Others may be there too, and so may
 * differences that are not positive, which wrap round. */
uint64_t *list_sums(Pairs pairs, Window window, uint64_t *out);
uint64_t *list_products(Pairs pairs, Window window, uint64_t *out);

/* The room that either needs. */
static inline size_t most_results(Pairs pairs) {
    return 3 * (pairs.to - pairs.from) * pairs.large->count + BLOCK;
}
