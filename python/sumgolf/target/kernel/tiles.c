#include "index.h"
#include "tile_steps.h"

/* A list that drops most repeats: it remembers the latest value with each hash. */
typedef struct {
    uint64_t *end;
    uint64_t *recent;
    int shift;
} Collector;

static inline void collect(void *state, uint64_t value) {
    Collector *collector = state;
    uint64_t *recent = &collector->recent[scatter(value, collector->shift)];
    *collector->end = value;
    collector->end += (*recent != value) & (value != 0);
    *recent = value;
}

/* An upper bound on the steps that make a part's values. */
static size_t count_steps(const Rack *rack, Part part, int size) {
    size_t steps = 1;
    for (int small = 1; small <= size / 2; small++)
        for (Pick pick = first_pick(part, small, rack->twins); pick.part; next_pick(&pick))
            if (is_smaller_side(pick, small, size))
                steps += 5 * rack->tables[pick.part]->count * rack->tables[pick.rest]->count;
    return steps;
}

/* Make the table of a part whose tiles `label` holds. NULL means that the work has ended. */
static Tiles *make_table(Rack *rack, Part part, const Tiles *label) {
    size_t steps = count_steps(rack, part, label->size), sums = 0;
    int shift = shift_for(steps / 2 + 1);
    uint64_t *values = borrow(rack->worker, &rack->values, steps, sizeof *values);
    uint64_t *recent = borrow(rack->worker, &rack->recent, places_for(shift), sizeof *recent);
    if (!values || !recent)
        return NULL;
    Collector made = {values, memset(recent, 0, places_for(shift) * sizeof *recent), shift};
    if (label->size == 1)
        collect(&made, (uint64_t)label->tiles[0]);
    for (int multiplying = 0; multiplying <= 1; multiplying++) {
        for (int small = 1; small <= label->size / 2; small++) {
            for (Pick pick = first_pick(part, small, rack->twins); pick.part; next_pick(&pick)) {
                const Tiles *x = rack->tables[pick.part], *y = rack->tables[pick.rest];
                if (!is_smaller_side(pick, small, label->size))
                    continue;
                if (!keep_going(rack->worker, 4 * x->count * y->count))
                    return NULL;
                if (multiplying)
                    multiply_tiles(x, y, 1, collect, &made);
                else
                    add_tiles(x, y, 1, collect, &made);
            }
        }
        if (!multiplying && label->size > 1)
            sums = (size_t)(made.end - values);
    }
    size_t count = (size_t)(made.end - values);
    Tiles *table = allocate(rack->worker, 1, sizeof(Tiles) + count * sizeof *values);
    if (table) {
        *table = *label;
        table->sums = sums;
        table->count = count;
        memcpy(table->values, values, count * sizeof *values);
    }
    return table;
}

static bool has_tiles(const Tiles *table, const Tiles *label) {
    return table->size == label->size &&
           !memcmp(table->tiles, label->tiles, (size_t)label->size * sizeof *label->tiles);
}

/* Two workers may both make and shelve a table. Either copy will do. */
static const Tiles *fetch_table(Rack *rack, Part part) {
    Tiles label = {.size = 0};
    uint64_t hash = 0;
    for (Part left = part; left; left ^= lowest(left)) {
        int64_t tile = label.tiles[label.size++] = rack->tiles[place_of(left)];
        hash = hash * 1000003 + (uint64_t)tile;
    }
    Tiles *_Atomic *bucket = &rack->shelf.buckets[scatter(hash, rack->shelf.shift)];
    for (const Tiles *table = *bucket; table; table = table->next)
        if (has_tiles(table, &label))
            return table;
    Tiles *table = make_table(rack, part, &label);
    if (table)
        while (!atomic_compare_exchange_weak(bucket, &table->next, table))
            continue;
    return table;
}

/* A part's own parts are smaller as bit sets, so they are on the rack before it. */
bool rack_hand(Rack *rack, const int64_t *tiles, int size) {
    rack->tiles = tiles;
    rack->twins = find_twins(tiles, size);
    for (Part part = 1; part < only(size) - 1; part++)
        if (!out_of_turn(part, rack->twins) && !(rack->tables[part] = fetch_table(rack, part)))
            return false;
    return true;
}
