/* Plain fractions, for the searches that must order values or measure them.
 *
 * `fits_ratios` admits a hand only if the product of its heights is below 2^60. That bounds the
 * height of whatever its numbers make, reduced or not. So a step on two disjoint parts cannot
 * overflow, and no value but zero is a multiple of PRIME.
 */

#pragma once

#include "tables.h"

enum { RATIO_BITS = 60 };

typedef struct {
    int64_t top;
    int64_t bottom; /* positive */
} Ratio;

static inline int64_t magnitude(int64_t number) { return number < 0 ? -number : number; }

static inline bool fits_ratios(const int64_t *numbers, int count) {
    Wide product = 1;
    for (int i = 0; i < count; i++)
        if ((product *= 1 + (numbers[i] < 0 ? -(Wide)numbers[i] : numbers[i])) >> RATIO_BITS)
            return false;
    return true;
}

/* Whether the rules leave a puzzle any numbers to use. */
static inline bool has_hands(const Search *search, const Puzzle *puzzle) {
    return search->rules.use_all ? search->count == puzzle->count && search->count : search->count;
}

/* Whether a fraction in lowest terms is within the bound on what the numbers make. */
static inline bool could_be_made(Wide top, Wide bottom) {
    return !(((top < 0 ? -top : top) + bottom) >> RATIO_BITS);
}

/* The value must be one that the numbers make. */
static inline Ratio ratio_of(const Value *value) {
    return (Ratio){(int64_t)value->top, (int64_t)value->bottom};
}

static inline Ratio ratio_negative(Ratio a) { return (Ratio){-a.top, a.bottom}; }

/* The value must not be zero. */
static inline Ratio ratio_reciprocal(Ratio a) {
    return a.top > 0 ? (Ratio){a.bottom, a.top} : (Ratio){-a.bottom, -a.top};
}

static inline Ratio ratio_plus(Ratio a, Ratio b) {
    return (Ratio){a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom};
}

static inline Ratio ratio_times(Ratio a, Ratio b) {
    return (Ratio){a.top * b.top, a.bottom * b.bottom};
}

/* Whether it is 1 or -1. */
static inline bool is_unit(Ratio a) { return magnitude(a.top) == a.bottom; }
