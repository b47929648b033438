/* Tables of the positive integers that a few tiles make, shared by all the hands of a census.
 *
 * The values are plain integers. The caller sees to it that the product of a hand's tiles, each
 * plus one, is below 2^63: that bounds every value and every product of two.
 */

#pragma once

#include "crew.h"
#include "parts.h"

enum { MAX_TILES = 12 };

typedef struct Tiles Tiles;

/* The sums and differences come first, then the products and quotients. A value may occur twice. */
struct Tiles {
    Tiles *next; /* in the same bucket */
    int size;
    int64_t tiles[MAX_TILES];
    size_t sums, count;
    uint64_t values[];
};

/* A hash table of tables, by their tiles. */
typedef struct {
    Tiles *_Atomic *buckets;
    int shift;
} Shelf;

/* One worker's hand, and the tables of its parts. */
typedef struct {
    Worker *worker;
    Shelf shelf;
    const int64_t *tiles; /* in ascending order */
    Part twins;
    const Tiles **tables; /* by part */
    Scratch values, recent;
} Rack;

/* Put a hand on the rack, and fetch or make the table of each of its canonical proper parts.
 * False means that the work has ended. */
bool rack_hand(Rack *rack, const int64_t *tiles, int size);
