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

/* Ordered by band, which is nearly as good as sorted and far cheaper. */
typedef struct {
    size_t count;
    const uint64_t *values;
    const bool *is_sum; /* or a difference; any other is a product, a quotient or a lone tile */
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

/* Each lists at `out` the results of value `i` of `small` with those of `large`, and returns the
 * end of the list. Every result in the window is there, unless a split with a still smaller part
 * has it. Others may be there too, and so may differences that are not positive, which wrap round.
 */
uint64_t *list_sums(const Integers *small, size_t i, const Integers *large, Window window,
                    uint64_t *out);
uint64_t *list_products(const Integers *small, size_t i, const Integers *large, Window window,
                        uint64_t *out);

/* So many results are listed before they are used, and still fit the nearest cache. */
enum { RESULTS_AT_ONCE = 1 << 11 };

/* The room that either needs. It is never 0, though a table may be empty. */
static inline size_t most_results(const Integers *large) { return 3 * large->count + 1; }
