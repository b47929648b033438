#include "cache.h"

#include "index.h"

typedef struct {
    int size;
    int64_t tiles[MAX_TILES];
} Key;

struct Entry {
    Entry *next; /* in the same bucket */
    Key key;
    Integers table;
};

/* Results as they are listed: the sums, then the others. */
typedef struct {
    uint64_t *begin, *sums_end, *end;
} Results;

/* List every step that makes a value of a part. Without a beginning, the work has ended. */
static Results list_results(Hand *hand, Part part, int size) {
    const Window all = {1, INT64_MAX};
    const Integers **tables = hand->tables;
    const Split first = first_split(part, size, hand->duplicates);
    size_t most = 1;
    for (Split s = first; s.small && most < UINT32_MAX; next_split(&s))
        most += most_results(tables[s.pick.part], tables[s.pick.rest]);
    uint64_t *begin =
        reserve(hand->worker, &hand->results, most < UINT32_MAX ? most : TOO_MANY, sizeof *begin);
    if (!begin || !keep_going(hand->worker, most))
        return (Results){NULL, NULL, NULL};
    uint64_t *sums_end = begin;
    for (Split s = first; s.small; next_split(&s))
        sums_end = list_sums(tables[s.pick.part], tables[s.pick.rest], all, sums_end);
    uint64_t *end = sums_end;
    for (Split s = first; s.small; next_split(&s))
        end = list_products(tables[s.pick.part], tables[s.pick.rest], all, end);
    if (size == 1)
        *end++ = (uint64_t)hand->tiles[place_of(part)];
    return (Results){begin, sums_end, end};
}

/* Copy the positive values but for most repeats: `recent` has the latest value with each hash. */
static uint64_t *copy_new(const uint64_t *from, const uint64_t *end, uint64_t *to, uint64_t *recent,
                          int shift) {
    for (; from < end; from++) {
        uint64_t value = *from, *latest = &recent[scatter(value, shift)];
        bool is_new = (*latest != value) & ((int64_t)value > 0);
        *latest = *to = value;
        to += is_new;
    }
    return to;
}

/* If tiles may be left over, a value that fewer of them make is of no use again. */
static void recall_smaller(const Hand *hand, Part whole, uint64_t *recent, int shift) {
    for (Part part = (whole - 1) & whole; part; part = (part - 1) & whole) {
        if (!is_canonical(part, hand->duplicates))
            continue;
        const Integers *table = hand->tables[part];
        for (size_t i = 0, count = table->count; i < count; i++)
            recent[scatter(table->values[i], shift)] = table->values[i];
    }
}

static bool drop_repeats(Hand *hand, Part part, Results *results) {
    int shift = shift_for((size_t)(results->end - results->begin) + 1);
    uint64_t *recent = reserve(hand->worker, &hand->recent, places_for(shift), sizeof *recent);
    if (!recent)
        return false;
    memset(recent, 0, places_for(shift) * sizeof *recent);
    if (!hand->use_all)
        recall_smaller(hand, part, recent, shift);
    uint64_t *sums_end = copy_new(results->begin, results->sums_end, results->begin, recent, shift);
    results->end = copy_new(results->sums_end, results->end, sums_end, recent, shift);
    results->sums_end = sums_end;
    return true;
}

/* A counting sort by band. */
static bool arrange(Worker *worker, Results results, Integers *table) {
    size_t count = (size_t)(results.end - results.begin);
    uint64_t *values = allocate(worker, count, sizeof *values);
    bool *is_sum = allocate(worker, count, sizeof *is_sum);
    if (!values || !is_sum)
        return false;
    *table = (Integers){count, values, is_sum, {0}};
    uint32_t *starts = table->band_starts;
    for (const uint64_t *result = results.begin; result < results.end; result++)
        starts[band_of(*result)]++;
    for (size_t band = 1; band <= BANDS; band++)
        starts[band] += starts[band - 1];
    for (const uint64_t *result = results.begin; result < results.end; result++) {
        uint32_t place = --starts[band_of(*result)];
        values[place] = *result;
        is_sum[place] = result < results.sums_end;
    }
    return true;
}

static bool is_same(const Key *a, const Key *b) {
    return a->size == b->size && !memcmp(a->tiles, b->tiles, (size_t)a->size * sizeof *a->tiles);
}

/* Two workers may both make and cache a table. Either copy will do. */
static const Integers *fetch_table(Hand *hand, Part part) {
    Key key = {.size = 0};
    uint64_t hash = 0;
    for (Part left = part; left; left ^= lowest(left)) {
        int64_t tile = key.tiles[key.size++] = hand->tiles[place_of(left)];
        hash = hash * 1000003 + (uint64_t)tile;
    }
    Entry *_Atomic *bucket = &hand->cache.buckets[scatter(hash, hand->cache.shift)];
    for (const Entry *known = *bucket; known; known = known->next)
        if (is_same(&known->key, &key))
            return &known->table;

    Entry *made = allocate(hand->worker, 1, sizeof *made);
    Results results = list_results(hand, part, key.size);
    if (!made || !results.begin || !drop_repeats(hand, part, &results) ||
        !arrange(hand->worker, results, &made->table))
        return NULL;
    made->key = key;
    made->next = *bucket;
    while (!atomic_compare_exchange_weak(bucket, &made->next, made))
        continue;
    return &made->table;
}

/* The tiles that a hand shares with the one before keep their tables. A part's own parts are
 * smaller as bit sets, so they are loaded before it. */
bool load_hand(Hand *hand, const int64_t *tiles, int size) {
    int kept = 0;
    while (hand->tiles && kept < size && hand->tiles[kept] == tiles[kept])
        kept++;
    hand->tiles = tiles;
    hand->duplicates = find_duplicates(tiles, size);
    for (Part part = only(kept); part < only(size) - 1; part++)
        if (is_canonical(part, hand->duplicates) && !(hand->tables[part] = fetch_table(hand, part)))
            return false;
    return true;
}
