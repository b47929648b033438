#define _DEFAULT_SOURCE

#include "arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { ALIGNMENT = 16, FIRST_BLOCK = 16 << 10, HUGE_PAGE = 2 << 20 };

struct Block {
    Block *older;
    _Alignas(ALIGNMENT) char bytes[];
};

/* Blocks grow with the arena, so that a small search costs one malloc and a large one few. */
static size_t block_size(const Arena *arena, size_t needed) {
#ifdef __SANITIZE_ADDRESS__
    (void)arena; /* The sanitizer sees an overrun only if each piece is a block of its own. */
    return needed;
#else
    size_t usual = FIRST_BLOCK + arena->held / 4;
    return needed > usual ? needed : usual;
#endif
}

/* Page faults are a large part of the cost of a table, and huge pages spare most of them. */
static void prefer_huge_pages(char *bytes, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t skipped = -(uintptr_t)bytes % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise(bytes + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)bytes, (void)size;
#endif
}

static Block *new_block(Allowance *allowance, size_t size) {
    size_t used = atomic_fetch_add(&allowance->used, size) + size;
    Block *block = used <= allowance->limit ? malloc(sizeof(Block) + size) : NULL;
    if (block)
        prefer_huge_pages(block->bytes, size);
    return block;
}

void *arena_take(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > arena->allowance->limit)
        return NULL;
    bytes += -bytes % ALIGNMENT;
    if (bytes > arena->room || !arena->newest) {
        size_t room = block_size(arena, bytes);
        Block *block = new_block(arena->allowance, room);
        if (!block)
            return NULL;
        block->older = arena->newest;
        *arena = (Arena){arena->allowance, block, block->bytes, room, arena->held + room};
    }
    arena->free += bytes;
    arena->room -= bytes;
    return arena->free - bytes;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        Block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
