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
