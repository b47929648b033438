/* The tables of a hand's parts, from a shelf that all the hands of a census share. */

#pragma once

#include "crew.h"
#include "parts.h"
#include "tiles.h"

enum { MAX_TILES = 12 };

typedef struct Shelved Shelved;

/* A hash table of tables, by their tiles. */
typedef struct {
    Shelved *_Atomic *buckets;
    int shift;
} Shelf;

/* One worker's hand. */
typedef struct {
    Worker *worker;
    Shelf shelf;
    bool use_all;
    const int64_t *tiles; /* in ascending order */
    Part twins;
    const Integers **tables; /* by part */
    Scratch results, recent;
} Rack;

/* Put a hand on the rack, and fetch or make the table of each of its canonical proper parts.
 * False means that the work has ended. */
bool rack_hand(Rack *rack, const int64_t *tiles, int size);

/* A way to cut a whole in two, where `pick.part` is the smaller side. The loop
 *
 *     for (Split split = first_split(whole, size, twins); split.small; next_split(&split))
 *
 * meets each different way once, the most uneven first.
 */
typedef struct {
    Pick pick;
    int small, size;
} Split;

static inline Split first_split(Part whole, int size, Part twins) {
    return (Split){first_pick(whole, 1, twins), size > 1, size};
}

static inline void next_split(Split *split) {
    Pick *pick = &split->pick;
    do
        next_pick(pick);
    while (2 * split->small == split->size && pick->part > pick->rest);
    if (!pick->part) {
        *pick = first_pick(pick->whole, ++split->small, pick->twins);
        if (2 * split->small > split->size)
            split->small = 0;
    }
}
