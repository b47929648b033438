/* A hand's own values are never listed: each step between two of its parts marks its target. */

#include "census.h"

#include "index.h"
#include "tile_steps.h"

typedef struct {
    Census census;
    Shelf shelf;
} Shared;

/* A byte for each target, and a last one that takes every other result. */
typedef struct {
    uint8_t *made;
    uint64_t first, count;
} Marks;

static inline void mark(void *state, uint64_t value) {
    const Marks *marks = state;
    uint64_t place = value - marks->first;
    marks->made[place < marks->count ? place : marks->count] = 1;
}

static void mark_parts(const Rack *rack, int size, Marks marks) {
    for (Part part = 1; part < only(size) - 1; part++) {
        if (out_of_turn(part, rack->twins))
            continue;
        const Tiles *table = rack->tables[part];
        for (const uint64_t *value = table->values, *end = value + table->count; value < end;)
            mark(&marks, *value++);
    }
}

static bool mark_steps(const Rack *rack, int size, Marks marks) {
    for (int small = 1; small <= size / 2; small++) {
        for (Pick pick = first_pick(only(size) - 1, small, rack->twins); pick.part;
             next_pick(&pick)) {
            if (!is_smaller_side(pick, small, size))
                continue;
            if (!memchr(marks.made, 0, marks.count))
                return true;
            const Tiles *x = rack->tables[pick.part], *y = rack->tables[pick.rest];
            if (!keep_going(rack->worker, 2 * x->count * y->count))
                return false;
            add_tiles(x, y, marks.first, mark, &marks);
            multiply_tiles(x, y, marks.first, mark, &marks);
        }
    }
    return true;
}

/* Add the marks to the counts by target, and count them. */
static uint32_t tally(Marks marks, uint32_t *restrict by_target) {
    uint32_t made = 0;
    for (size_t place = 0; place < marks.count; place++) {
        by_target[place] += marks.made[place];
        made += marks.made[place];
    }
    return made;
}

static void sweep_hands(Worker *worker, void *context) {
    const Shared *shared = context;
    const Census *census = &shared->census;
    size_t targets = census->target_count;
    Rack rack = {.worker = worker, .shelf = shared->shelf};
    rack.tables = allocate(worker, only(census->size), sizeof *rack.tables);
    Marks marks = {allocate(worker, targets + 1, 1), census->first_target, targets};
    uint32_t *by_target = allocate_zeroed(worker, targets, sizeof *by_target);
    if (!rack.tables || !marks.made || !by_target)
        return;
    bool is_mine = false;
    for (size_t hand = 0; hand < census->hand_count; hand++) {
        if (!(is_mine = hand % HANDS_PER_JOB ? is_mine : claim_job(worker)))
            continue;
        restart_clock(worker);
        if (!rack_hand(&rack, census->hands + hand * (size_t)census->size, census->size))
            return;
        memset(marks.made, 0, targets);
        if (!census->use_all)
            mark_parts(&rack, census->size, marks);
        if (!mark_steps(&rack, census->size, marks) || !keep_going(worker, targets))
            return;
        census->by_hand[hand] = tally(marks, by_target);
    }
    pthread_mutex_lock(&worker->crew->lock);
    for (size_t place = 0; place < targets; place++)
        census->by_target[place] += by_target[place];
    pthread_mutex_unlock(&worker->crew->lock);
}

/* Whether the product of each hand's tiles, each plus one, is below 2^63. */
static bool fits_kernel(const Census *census) {
    const int64_t *tile = census->hands;
    for (size_t hand = 0; hand < census->hand_count; hand++) {
        int64_t product = 1;
        for (int i = 0; i < census->size; i++, tile++)
            if (*tile < 1 || __builtin_mul_overflow(product, (uint64_t)*tile + 1, &product))
                return false;
    }
    return true;
}

Ending take_census(const Census *census, Limits limits) {
    if (!fits_kernel(census))
        return OUT_OF_RANGE;
    Crew crew;
    crew_open(&crew, limits);
    int shift = shift_for(2 * census->hand_count + only(census->size));
    Shelf shelf = {allocate_zeroed(&crew.first, places_for(shift), sizeof *shelf.buckets), shift};
    if (shelf.buckets)
        crew_run(&crew, sweep_hands, &(Shared){*census, shelf});
    return crew_close(&crew);
}
