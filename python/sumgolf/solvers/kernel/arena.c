#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { ALIGNMENT = 16, FIRST_BLOCK = 16 << 10, HUGE_PAGE = 2 << 20 };

struct Block {
    Block *older;
    size_t size;
    _Alignas(ALIGNMENT) char bytes[];
};

/* Blocks grow with the arena, so that a small search costs one malloc and a large one few. Page
 * faults are much of the cost of a table, so where memory allows they soon become huge pages. */
static size_t block_size(const Arena *arena, size_t needed) {
#ifdef __SANITIZE_ADDRESS__
    (void)arena; /* The sanitizer sees an overrun only if each piece is a block of its own. */
    return needed;
#else
    size_t usual = FIRST_BLOCK + arena->held / 4, size = needed > usual ? needed : usual;
    bool huge = arena->held > HUGE_PAGE / 4 && arena->budget->limit > 64 * HUGE_PAGE;
    return huge ? size + -size % HUGE_PAGE : size;
#endif
}

void prefer_huge_pages(char *bytes, size_t size) {
    size_t before = -(uintptr_t)bytes % HUGE_PAGE;
    if (size < before + HUGE_PAGE)
        return;
#ifdef MADV_HUGEPAGE
    madvise(bytes + before, (size - before) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

/* Whole huge pages, straight from the system. From malloc they would fragment its heap, and the
 * process would keep hundreds of megabytes after the search. */
static Block *map_block(size_t size) {
    char *region =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (region == MAP_FAILED)
        return NULL;
    size_t before = -(uintptr_t)region % HUGE_PAGE;
    if (before)
        munmap(region, before);
    munmap(region + before + size, HUGE_PAGE - before);
    prefer_huge_pages(region + before, size);
    return (Block *)(region + before);
}

static Block *new_block(Budget *budget, size_t size) {
    if (atomic_fetch_add(&budget->used, size) + size > budget->limit)
        return NULL;
    Block *block = size % HUGE_PAGE ? malloc(size) : map_block(size);
    if (block)
        block->size = size;
    return block;
}

void *arena_take(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > arena->budget->limit)
        return NULL;
    bytes += -bytes % ALIGNMENT;
    if (bytes > arena->room || !arena->newest) {
        size_t taken = block_size(arena, sizeof(Block) + bytes);
        Block *block = new_block(arena->budget, taken);
        if (!block)
            return NULL;
        block->older = arena->newest;
        arena->newest = block;
        arena->free = block->bytes;
        arena->room = taken - sizeof(Block);
        arena->held += taken;
    }
    arena->free += bytes;
    arena->room -= bytes;
    return arena->free - bytes;
}

void arena_free(Arena *arena) {
    atomic_fetch_sub(&arena->budget->used, arena->held);
    while (arena->newest) {
        Block *block = arena->newest;
        arena->newest = block->older;
        if (block->size % HUGE_PAGE)
            free(block);
        else
            munmap(block, block->size);
    }
}
