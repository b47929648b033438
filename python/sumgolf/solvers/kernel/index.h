/* Runs of values, and a hash index that finds them by residue. */

#pragma once

#include <string.h>

#include "threads.h"
#include "value.h"

typedef struct {
    Value *begin, *end;
} Values;

static inline size_t count_of(Values values) { return (size_t)(values.end - values.begin); }

/* A hash of 64 - shift bits. */
static inline size_t scatter(uint64_t key, int shift) {
    return key * UINT64_C(0x9E3779B97F4A7C15) >> shift;
}

/* The shift that scatters keys over more than `count` places, and at most twice as many. */
static inline int shift_for(size_t count) { return __builtin_clzll(count); }

static inline size_t places_for(int shift) { return (size_t)1 << (64 - shift); }

/* A slot is 0 if it is empty, and else one more than the position of a value. */
typedef uint32_t Slot;

/* Open addressing. Values with the same residue lie between its first slot and an empty one. */
typedef struct {
    Slot *slots;
    int shift;
    Scratch scratch;
} Index;

/* Empty the index, and make room for some values. False means that the work has ended. */
static inline bool index_reset(Index *index, Worker *worker, size_t count) {
    index->shift = shift_for(3 * count);
    size_t places = count < UINT32_MAX ? places_for(index->shift) : TOO_MANY;
    index->slots = reserve(worker, &index->scratch, places, sizeof(Slot));
    return index->slots && memset(index->slots, 0, places * sizeof(Slot));
}

static inline Slot *first_slot(const Index *index, Residue residue) {
    return &index->slots[scatter(residue, index->shift)];
}

static inline Slot *next_slot(const Index *index, Slot *slot) {
    return &index->slots[(size_t)(slot + 1 - index->slots) & (places_for(index->shift) - 1)];
}

/* Make the index of some values. False means that the work has ended. */
static inline bool index_values(Index *index, Worker *worker, Values values) {
    if (!index_reset(index, worker, count_of(values)))
        return false;
    const Index copy = *index; /* or else each slot written might have changed the shift */
    Slot place = 0;
    for (const Value *value = values.begin; value < values.end; value++) {
        Slot *slot = first_slot(&copy, value->residue);
        while (*slot)
            slot = next_slot(&copy, slot);
        *slot = ++place;
    }
    return keep_going(worker, 8 * count_of(values));
}
