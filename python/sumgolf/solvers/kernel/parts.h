/* Sub-multisets of a sorted list, as bit sets.
 *
 * Of the bit sets that mean the same multiset, the canonical one takes the first of each run of
 * equal items, and only canonical ones are enumerated.
 */

#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Part;

static inline Part only(int place) { return (Part)1 << place; }
static inline Part lowest(Part part) { return part & -part; }
static inline bool is_single(Part part) { return part == lowest(part); }
static inline int place_of(Part single) { return __builtin_ctz(single); }

/* The places that hold the same number as the place before. */
static inline Part find_duplicates(const int64_t *sorted, int count) {
    Part duplicates = 0;
    for (int place = 1; place < count; place++)
        duplicates |= sorted[place] == sorted[place - 1] ? only(place) : 0;
    return duplicates;
}

/* The places of a part that it takes without the equal item before them. */
static inline Part after_gaps(Part part, Part duplicates) {
    return part & duplicates & ~(part << 1);
}

static inline bool is_canonical(Part part, Part duplicates) {
    return !after_gaps(part, duplicates);
}

static inline Part canonical(Part part, Part duplicates) {
    for (Part late; (late = after_gaps(part, duplicates));)
        part ^= late | late >> 1;
    return part;
}

/* A way to divide a canonical whole into a part of a given size and the rest. The loop
 *
 *     for (Pick pick = first_pick(whole, size, duplicates); pick.part; next_pick(&pick))
 *
 * meets each different way once. The size is from 1 to that of the whole.
 */
typedef struct {
    Part part, rest, whole, duplicates;
} Pick;

static inline Pick first_pick(Part whole, int size, Part duplicates) {
    Part rest = whole;
    while (size--)
        rest ^= lowest(rest);
    return (Pick){whole ^ rest, canonical(rest, duplicates), whole, duplicates};
}

/* The next larger bit set: the lowest run carries one bit up, and drops the rest to the bottom. */
static inline void next_pick(Pick *pick) {
    do {
        Part next = ((pick->part | ~pick->whole) + lowest(pick->part)) & pick->whole;
        for (Part run = pick->part & ~next; next && !is_single(run); run ^= lowest(run))
            next |= lowest(pick->whole & ~next);
        pick->part = next;
    } while (!is_canonical(pick->part, pick->duplicates));
    pick->rest = canonical(pick->whole ^ pick->part, pick->duplicates);
}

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
