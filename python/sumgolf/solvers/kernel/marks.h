/* What is known of one hand and a range of targets: a byte for each target. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { OPEN, MADE, MISSED } Mark;

/* Several workers may set the same bytes to MADE, each through a `Marks` of its own. */
typedef struct {
    uint8_t *bytes;
    int64_t first;
    size_t count;
    uint8_t *elsewhere; /* takes the mark of any other value */
} Marks;

/* The empty assembly keeps the compiler from making a branch, which the processor mispredicts. */
static inline void mark(Marks marks, uint64_t value) {
    uint64_t place = value - (uint64_t)marks.first;
    uintptr_t inside = -(uintptr_t)(place < marks.count);
    __asm__("" : "+r"(inside));
    uintptr_t spare = (uintptr_t)marks.elsewhere, offset = (uintptr_t)marks.bytes - spare;
    __atomic_store_n((uint8_t *)(spare + ((offset + place) & inside)), MADE, __ATOMIC_RELAXED);
}

static inline bool is_open(const uint8_t *byte) {
    return __atomic_load_n(byte, __ATOMIC_RELAXED) == OPEN;
}

/* Drop the settled targets from both ends, and say whether any is left. */
static inline bool narrow(Marks *marks) {
    Marks left = *marks;
    for (; left.count && !is_open(left.bytes); left.count--)
        left.bytes++, left.first++;
    while (left.count && !is_open(left.bytes + left.count - 1))
        left.count--;
    *marks = left;
    return left.count;
}

static inline Marks positive_marks(Marks marks) {
    size_t below = marks.first < 1 ? (size_t)(1 - marks.first) : 0;
    below = below < marks.count ? below : marks.count;
    return (Marks){marks.bytes + below, marks.first + (int64_t)below, marks.count - below,
                   marks.elsewhere};
}

/* After a method that overlooks nothing, when no worker is marking any more. */
static inline void close_marks(Marks marks) {
    for (size_t place = 0; place < marks.count; place++)
        marks.bytes[place] = marks.bytes[place] == OPEN ? MISSED : marks.bytes[place];
}
