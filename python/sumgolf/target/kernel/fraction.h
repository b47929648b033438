/* Exact values: fractions of 64-bit integers, with a positive denominator, never reduced.
 *
 * The height of p/q is |p| + q, and the height of `a op b` is at most that of a times that of b.
 * `fits_kernel` in search.c admits a puzzle only if that keeps everything here from overflowing.
 */

#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t top, bottom;
} Fraction;

static inline uint64_t height(Fraction a) {
    return (a.top < 0 ? -(uint64_t)a.top : (uint64_t)a.top) + (uint64_t)a.bottom;
}

static inline bool equal(Fraction a, Fraction b) {
    return (__int128)a.top * b.bottom == (__int128)b.top * a.bottom;
}

static inline Fraction negative(Fraction a) { return (Fraction){-a.top, a.bottom}; }

/* The value must not be zero. */
static inline Fraction reciprocal(Fraction a) {
    return a.top > 0 ? (Fraction){a.bottom, a.top} : (Fraction){-a.bottom, -a.top};
}

static inline Fraction plus(Fraction a, Fraction b) {
    return (Fraction){a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom};
}

static inline Fraction times(Fraction a, Fraction b) {
    return (Fraction){a.top * b.top, a.bottom * b.bottom};
}

/* Whether a + b = c. It takes 128 bits, since a + b need not be a value of any table. */
static inline bool is_sum(Fraction a, Fraction b, Fraction c) {
    __int128 top = (__int128)a.top * b.bottom + (__int128)b.top * a.bottom;
    return top * c.bottom == (__int128)a.bottom * b.bottom * c.top;
}

/* Whether a * b = c. */
static inline bool is_product(Fraction a, Fraction b, Fraction c) {
    return (__int128)a.top * b.top * c.bottom == (__int128)a.bottom * b.bottom * c.top;
}
