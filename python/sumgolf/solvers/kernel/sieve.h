/* A filter that lets through the residues of one table, their negatives, and very little else.
 *
 * It works on angles. The angle of a residue r is the fraction (SPREAD * r mod PRIME) / PRIME of a
 * turn, in units of 2^-64. Angles add as residues do, but wrap round by themselves, and the angle
 * of a product is a single multiplication. Each operation is off by at most 8 units, so the sieve
 * lets through every angle within SLACK of a true one.
 */

#pragma once

#include "index.h"

typedef uint64_t Angle;

enum { SLACK = 64, SIEVE_BITS_PER_VALUE = 128 };

/* Any residue without a pattern will do: it spreads small numbers round the circle. */
static const Residue SPREAD = UINT64_C(0x13C6EF372FE94F82);

static inline Angle exact_angle(Residue residue) { return residue_times(SPREAD, residue) << 3; }

/* The angle of a * b, from the exact angle of a. It is `residue_times` without the last carry. */
static inline Angle angle_times(Angle a, Residue b) {
    unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product + ((uint64_t)(product >> 64) << 3);
}

typedef struct {
    uint64_t *words;
    int shift;
} Sieve;

/* An angle's top bits choose a word, and lower ones, well above SLACK, a bit in it. */
static inline unsigned bit_for(Angle angle) { return (angle >> 16) % 64; }

static inline bool passes(Sieve sieve, Angle angle) {
    return __builtin_expect(sieve.words[angle >> sieve.shift] >> bit_for(angle) & 1, 0);
}

static inline void let_pass(Sieve sieve, Angle angle) {
    sieve.words[(angle - SLACK) >> sieve.shift] |= UINT64_C(1) << bit_for(angle - SLACK);
    sieve.words[(angle + SLACK) >> sieve.shift] |= UINT64_C(1) << bit_for(angle + SLACK);
}

/* The sieve of some values. Without words, the work has ended. */
static inline Sieve make_sieve(Worker *worker, Scratch *scratch, Values values) {
    int shift = shift_for(count_of(values) * SIEVE_BITS_PER_VALUE / 64 + 1);
    Sieve sieve = {reserve(worker, scratch, places_for(shift), sizeof *sieve.words), shift};
    if (!sieve.words)
        return sieve;
    memset(sieve.words, 0, places_for(shift) * sizeof *sieve.words);
    for (const Value *value = values.begin; value < values.end; value++) {
        Angle angle = exact_angle(value->residue);
        let_pass(sieve, angle);
        let_pass(sieve, -angle);
    }
    return sieve;
}
