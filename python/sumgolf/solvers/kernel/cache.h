/* The tables of a hand's parts, from a cache that all the hands of a census share. */

#pragma once

#include "parts.h"
#include "threads.h"
#include "tiles.h"

enum { MAX_TILES = 12 };

typedef struct Entry Entry;

/* A hash table of tables, by their tiles. */
typedef struct {
    Entry *_Atomic *buckets;
    int shift;
} Cache;

/* The hand that one worker is at. */
typedef struct {
    Worker *worker;
    Cache cache;
    bool use_all;
    const int64_t *tiles; /* in ascending order */
    Part duplicates;
    const Integers **tables; /* by part */
    Scratch results, recent;
} Hand;

/* Load a hand: fetch or make the table of each of its canonical proper parts.
 * False means that the work has ended. */
bool load_hand(Hand *hand, const int64_t *tiles, int size);

/* A way to cut a whole in two, where `pick.part` is the smaller side. The loop
 *
 *     for (Split split = first_split(whole, size, duplicates); split.small; next_split(&split))
 *
 * meets each different way once, the most uneven first.
 */
typedef struct {
    Pick pick;
    int small, size;
} Split;

static inline Split first_split(Part whole, int size, Part duplicates) {
    return (Split){first_pick(whole, 1, duplicates), size > 1, size};
}

static inline void next_split(Split *split) {
    Pick *pick = &split->pick;
    do
        next_pick(pick);
    while (2 * split->small == split->size && pick->part > pick->rest);
    if (!pick->part) {
        *pick = first_pick(pick->whole, ++split->small, pick->duplicates);
        if (2 * split->small > split->size)
            split->small = 0;
    }
}
