/* Every step between two tables of positive integers, with no branch that is hard to predict.
 *
 * Take x from the smaller part and y from the larger. If x is itself a sum or difference, then
 * y + x and y - x can be had a piece at a time, from a split with a still smaller part, and stay
 * positive on the way: y - (a - b) is (y + b) - a. Likewise y / (a / b) is (y * b) / a.
 */

#pragma once

#include "tiles.h"

/* Takes the result of a step, or 0 where the step is not allowed. */
typedef void Sink(void *state, uint64_t result);

/* Division without dividing. For x = odd * 2^twos, multiply by the inverse of `odd` modulo 2^64
 * and rotate: a multiple of x gives its quotient, and any other number more than 2^64 / x. */
typedef struct {
    uint64_t inverse;
    int twos;
} Divisor;

static inline Divisor divisor_of(uint64_t x) {
    int twos = __builtin_ctzll(x);
    uint64_t odd = x >> twos, inverse = (3 * odd) ^ 2;
    for (int right_bits = 5; right_bits < 64; right_bits *= 2)
        inverse *= 2 - odd * inverse;
    return (Divisor){inverse, twos};
}

static inline uint64_t quotient_or_zero(uint64_t y, Divisor x) {
    uint64_t turned = y * x.inverse;
    turned = turned >> x.twos | turned << (-x.twos & 63);
    return turned <= y ? turned : 0;
}

/* Both are inlined, so that the sink is too. They may leave out results below `least`. */

__attribute__((always_inline)) static inline void
add_tiles(const Tiles *small, const Tiles *large, uint64_t least, Sink *sink, void *state) {
    const uint64_t *begin = large->values, *end = begin + large->count;
    for (size_t i = 0; i < small->count; i++) {
        uint64_t x = small->values[i];
        if (i >= small->sums) {
            for (const uint64_t *y = begin; y < end; y++) {
                uint64_t value = *y;
                sink(state, value + x);
                sink(state, value > x ? value - x : x - value);
            }
        } else if (x > least) {
            for (const uint64_t *y = begin; y < end; y++)
                sink(state, x - (*y < x ? *y : x));
        }
    }
}

__attribute__((always_inline)) static inline void
multiply_tiles(const Tiles *small, const Tiles *large, uint64_t least, Sink *sink, void *state) {
    const uint64_t *begin = large->values, *end = begin + large->count;
    for (size_t i = 0; i < small->count; i++) {
        uint64_t x = small->values[i];
        if (i < small->sums || small->size == 1) {
            Divisor divisor = divisor_of(x);
            for (const uint64_t *y = begin; y < end; y++) {
                uint64_t value = *y;
                sink(state, value * x);
                sink(state, quotient_or_zero(value, divisor));
            }
        }
        if (x >= least) {
            uint64_t most = x / least;
            for (const uint64_t *y = begin; y < end; y++)
                if (*y <= most)
                    sink(state, x % *y ? 0 : x / *y);
        }
    }
}

/* Whether to take a pick of at most half of its whole. Two halves need only one order. */
static inline bool is_smaller_side(Pick pick, int size, int whole_size) {
    return 2 * size < whole_size || pick.part <= pick.rest;
}
