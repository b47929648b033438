/* Arithmetic modulo the prime 2^61 - 1.
 *
 * A fraction's residue does not depend on how the fraction is written, and follows from the
 * residues of its operands. So equal values have equal residues, and no gcd is ever needed to
 * find a value in a table. The converse is false: value.h says what confirms a match.
 */

#pragma once

#include <stdint.h>

typedef uint64_t Residue;
typedef __int128 Wide;

static const Residue PRIME = (UINT64_C(1) << 61) - 1;

/* The residue of a number that is at least -PRIME, and less than PRIME. */
static inline Residue residue_of(int64_t number) {
    return (Residue)number + ((Residue)(number >> 63) & PRIME);
}

static inline Residue residue_minus(Residue a, Residue b) {
    return residue_of((int64_t)a - (int64_t)b);
}

static inline Residue residue_plus(Residue a, Residue b) { return residue_minus(a, PRIME - b); }

/* 2^61 is 1, so the product is the sum of its two digits in base 2^61. */
static inline Residue residue_times(Residue a, Residue b) {
    unsigned __int128 eightfold = (unsigned __int128)(a << 3) * b;
    return residue_plus((uint64_t)eightfold >> 3, (uint64_t)(eightfold >> 64));
}

/* The residue of a number of up to 120 bits. */
static inline Residue residue_of_wide(Wide number) {
    return residue_plus((Residue)number & PRIME, residue_of((int64_t)(number >> 61)));
}

/* The inverse, by Euclid's algorithm, which is quick on small numbers. That of 0 is 0. */
static inline Residue residue_inverse(Residue a) {
    int64_t factor = 0, next_factor = 1;
    if (a == 0)
        return 0;
    for (Residue larger = PRIME; a > 1;) {
        Residue quotient = larger / a, rest = larger % a;
        int64_t newest = factor - (int64_t)quotient * next_factor;
        larger = a, a = rest;
        factor = next_factor, next_factor = newest;
    }
    return residue_of(next_factor);
}
