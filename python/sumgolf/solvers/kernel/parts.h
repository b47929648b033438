/* Sub-multisets of a sorted list, as bit sets.
 *
 * Equal items are twins. Of the bit sets that mean the same multiset, the canonical one takes the
 * first of each run of twins, and only canonical ones are enumerated.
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
static inline Part find_twins(const int64_t *sorted, int count) {
    Part twins = 0;
    for (int place = 1; place < count; place++)
        twins |= sorted[place] == sorted[place - 1] ? only(place) : 0;
    return twins;
}

static inline Part out_of_turn(Part part, Part twins) { return part & twins & ~(part << 1); }

static inline Part canonical(Part part, Part twins) {
    for (Part late; (late = out_of_turn(part, twins));)
        part ^= late | late >> 1;
    return part;
}

/* A way to deal a canonical whole into a part of a given size and the rest. The loop
 *
 *     for (Pick pick = first_pick(whole, size, twins); pick.part; next_pick(&pick))
 *
 * meets each different way once. The size is from 1 to that of the whole.
 */
typedef struct {
    Part part, rest, whole, twins;
} Pick;

static inline Pick first_pick(Part whole, int size, Part twins) {
    Part rest = whole;
    while (size--)
        rest ^= lowest(rest);
    return (Pick){whole ^ rest, canonical(rest, twins), whole, twins};
}

/* The next larger bit set: the lowest run carries one bit up, and drops the rest to the bottom. */
static inline void next_pick(Pick *pick) {
    do {
        Part next = ((pick->part | ~pick->whole) + lowest(pick->part)) & pick->whole;
        for (Part run = pick->part & ~next; next && !is_single(run); run ^= lowest(run))
            next |= lowest(pick->whole & ~next);
        pick->part = next;
    } while (out_of_turn(pick->part, pick->twins));
    pick->rest = canonical(pick->whole ^ pick->part, pick->twins);
}
