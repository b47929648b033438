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

/* Make room for about so many tables. False means that the work has ended. */
bool open_cache(Cache *cache, Worker *worker, size_t tables);

/* The hand that one worker is at. */
typedef struct {
    Worker *worker;
    Cache cache;
    bool use_all;
    uint64_t reach;       /* no higher value gives a target in one step with a tile */
    const int64_t *tiles; /* positive, in ascending order */
    int size;
    Part duplicates;
    const Integers **tables; /* by part; NULL until it is asked for */
    Scratch results, seen;
} Hand;

void load_hand(Hand *hand, const int64_t *tiles, int size);

/* Both take a canonical proper part, and return NULL if the work has ended. */
const Integers *fetch_integers(Hand *hand, Part part);

static inline const Integers *integers_of(Hand *hand, Part part) {
    return hand->tables[part] ? hand->tables[part] : fetch_integers(hand, part);
}
