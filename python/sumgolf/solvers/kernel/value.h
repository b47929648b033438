/* An exact value: a fraction that is never reduced, with its residue and that of its reciprocal.
 *
 * The height of p/q is |p| + q, and the height of `a op b` is at most that of a times that of b.
 * `fits_kernel` in search.c admits a puzzle only if that keeps every value below 2^94, and the
 * cross-multiplied sides of every equation below 2^188. Equations are tested both modulo PRIME and
 * modulo 2^128. Sides that agree in both differ by a multiple of PRIME * 2^128: so by zero.
 */

#pragma once

#include <stdbool.h>

#include "residue.h"

enum { VALUE_BITS = 94 };

typedef struct {
    Residue residue;
    Residue inverse; /* 0 if the value is zero */
    Wide top;
    Wide bottom; /* positive */
} Value;

static const Value ZERO = {.bottom = 1};

/* If the top or the bottom is a multiple of PRIME, it vanishes. */
static inline Value exact_value(int64_t top, int64_t bottom) {
    Residue above = residue_of_wide(top), below = residue_of_wide(bottom);
    return (Value){residue_times(above, residue_inverse(below)),
                   residue_times(below, residue_inverse(above)), top, bottom};
}

/* Whether the residue is 0 though the value is not. Such a value has no inverse to search with. */
static inline bool vanishes(Value a) { return a.residue == 0 && a.top != 0; }

static inline Value negative(Value a) {
    return (Value){residue_minus(0, a.residue), residue_minus(0, a.inverse), -a.top, a.bottom};
}

/* The value must not be zero. */
static inline Value reciprocal(Value a) {
    return a.top > 0 ? (Value){a.inverse, a.residue, a.bottom, a.top}
                     : (Value){a.inverse, a.residue, -a.bottom, -a.top};
}

/* The inverse of a sum is costly, and is left to be filled in. */
static inline Value plus(Value a, Value b) {
    return (Value){residue_plus(a.residue, b.residue), 0, a.top * b.bottom + b.top * a.bottom,
                   a.bottom * b.bottom};
}

static inline Value times(Value a, Value b) {
    return (Value){residue_times(a.residue, b.residue), residue_times(a.inverse, b.inverse),
                   a.top * b.top, a.bottom * b.bottom};
}

/* A product modulo 2^128. */
static inline unsigned __int128 wrapped(Wide a, Wide b, Wide c) {
    return (unsigned __int128)a * (unsigned __int128)b * (unsigned __int128)c;
}

static inline bool equal(const Value *a, const Value *b) {
    return a->residue == b->residue &&
           wrapped(a->top, b->bottom, 1) == wrapped(b->top, a->bottom, 1);
}

/* Whether a + b = c. */
static inline bool is_sum(const Value *a, const Value *b, const Value *c) {
    return residue_plus(a->residue, b->residue) == c->residue &&
           wrapped(a->top, b->bottom, c->bottom) + wrapped(a->bottom, b->top, c->bottom) ==
               wrapped(a->bottom, b->bottom, c->top);
}

/* Whether a * b = c. */
static inline bool is_product(const Value *a, const Value *b, const Value *c) {
    return residue_times(a->residue, b->residue) == c->residue &&
           wrapped(a->top, b->top, c->bottom) == wrapped(a->bottom, b->bottom, c->top);
}
