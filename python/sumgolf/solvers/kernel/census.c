/* A hand's own values are never listed: each step between two of its parts marks its target. */

#include "census.h"

#include "index.h"

typedef struct {
    Census census;
    Cache cache;
} Shared;

/* A byte for each target, and a last one that takes every other result. */
typedef struct {
    uint8_t *made;
    uint64_t first, count;
    Window open; /* it begins at the first target that is not yet made */
} Marks;

/* Mark some results, and say whether any target is still open. */
static bool mark(Marks *marks, Span results) {
    uint8_t *made = marks->made;
    uint64_t first = marks->first, count = marks->count;
    for (const uint64_t *result = results.begin; result < results.end; result++) {
        uint64_t place = *result - first;
        made[place < count ? place : count] = 1;
    }
    while (marks->open.least <= marks->open.most && made[marks->open.least - first])
        marks->open.least++;
    return marks->open.least <= marks->open.most;
}

/* False means that the work has ended. */
static bool mark_hand(Hand *hand, const Census *census, Marks *marks) {
    Part whole = only(census->size) - 1;
    memset(marks->made, 0, marks->count);
    marks->open = (Window){marks->first, marks->first + marks->count - 1};
    for (Part part = whole - 1; part && !census->use_all; part--)
        if (is_canonical(part, hand->duplicates) &&
            !mark(marks, about(hand->tables[part], marks->open.least, marks->open.most)))
            return true;
    for (Split s = first_split(whole, census->size, hand->duplicates); s.small; next_split(&s)) {
        const Integers *small = hand->tables[s.pick.part], *large = hand->tables[s.pick.rest];
        size_t most = most_results(small, large);
        uint64_t *begin = reserve(hand->worker, &hand->results, most, sizeof *begin);
        if (!begin || !keep_going(hand->worker, most))
            return false;
        uint64_t *end = list_sums(small, large, marks->open, begin);
        if (!mark(marks, (Span){begin, list_products(small, large, marks->open, end)}))
            return true;
    }
    return true;
}

/* Add the marks to the counts by target, and count them. */
static uint32_t count_marks(Marks marks, uint32_t *restrict by_target) {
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
    Hand hand = {.worker = worker, .cache = shared->cache, .use_all = census->use_all};
    hand.tables = allocate(worker, only(census->size), sizeof *hand.tables);
    Marks marks = {allocate(worker, targets + 1, 1), census->first_target, targets, {0, 0}};
    uint32_t *by_target = allocate_zeroed(worker, targets, sizeof *by_target);
    if (!hand.tables || !marks.made || !by_target)
        return;
    bool is_mine = false;
    for (size_t row = 0; row < census->hand_count; row++) {
        if (row % HANDS_PER_JOB == 0)
            is_mine = claim_job(worker);
        if (!is_mine)
            continue;
        set_clock(worker, worker->pool->limits.seconds);
        if (!load_hand(&hand, census->hands + row * (size_t)census->size, census->size) ||
            !mark_hand(&hand, census, &marks) || !keep_going(worker, targets))
            return;
        census->by_hand[row] = count_marks(marks, by_target);
    }
    pthread_mutex_lock(&worker->pool->lock);
    for (size_t place = 0; place < targets; place++)
        census->by_target[place] += by_target[place];
    pthread_mutex_unlock(&worker->pool->lock);
}

/* Whether there is work of the right shape, and every hand is within the bound of tiles.h. */
static bool fits_census(const Census *census) {
    if (census->size < 2 || census->size > MAX_TILES || census->target_count == 0)
        return false;
    const int64_t *tile = census->hands;
    for (size_t row = 0; row < census->hand_count; row++) {
        int64_t product = 1;
        for (int i = 0; i < census->size; i++, tile++)
            if (*tile < 1 || __builtin_mul_overflow(product, (uint64_t)*tile + 1, &product))
                return false;
    }
    return true;
}

Status take_census(const Census *census, Limits limits) {
    if (!fits_census(census))
        return OUT_OF_RANGE;
    ThreadPool pool;
    pool_open(&pool, limits);
    int shift = shift_for(2 * census->hand_count + only(census->size));
    Cache cache = {allocate_zeroed(&pool.first, places_for(shift), sizeof *cache.buckets), shift};
    if (cache.buckets)
        pool_run(&pool, sweep_hands, &(Shared){*census, cache});
    return pool_close(&pool);
}
