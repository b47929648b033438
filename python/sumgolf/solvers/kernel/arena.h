/* Memory that is handed out piece by piece, counted against a limit, and freed all at once. */

#pragma once

#include <stdatomic.h>
#include <stddef.h>

/* The bytes that several arenas may hold between them. */
typedef struct {
    size_t limit;
    atomic_size_t used;
} Budget;

typedef struct Block Block;

/* One thread's arena. It starts as all zeros, but for the budget. */
typedef struct {
    Budget *budget;
    Block *newest;
    char *free;
    size_t room;
    size_t held;
} Arena;

/* Uninitialised room for an array, or NULL if the budget or the machine has too little. */
void *arena_take(Arena *arena, size_t count, size_t size);

/* Give the bytes back to the system and to the budget. */
void arena_free(Arena *arena);

/* Ask for huge pages within some memory that is yet to be touched. */
void prefer_huge_pages(char *bytes, size_t size);
