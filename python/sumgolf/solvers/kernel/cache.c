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

/* The first set is this small even for a large table, since most results are repeats. */
enum { FIRST_ROOM = (1 << 12) - 1 };

/* The start of an entry has its key, and the bands of the usual targets. */
enum { CACHE_LINE = 64, MOST_READ = 6 * CACHE_LINE };

/* A table as it grows: values that are of no use again, then sums, then the others. */
typedef struct {
    Hand *hand;
    uint64_t *values;
    size_t first_sum, first_product, count, room;
    /* The same values as a set: a bit for each small one, open addressing for the rest. */
    uint64_t *bits, *slots;
    int shift;
} Builder;

/* One test, not two: whether a value is new is as hard to predict as can be. */
static inline bool holds_another(uint64_t slot, uint64_t value) {
    return (unsigned __int128)slot * (slot ^ value) != 0;
}

/* Add to the table what is new and positive among the results that follow it. */
static void keep_new(Builder *builder, const uint64_t *end) {
    uint64_t *to = builder->values + builder->count, *bits = builder->bits, *slots = builder->slots;
    const int shift = builder->shift;
    const size_t places = places_for(shift), small = 16 * places;
    for (const uint64_t *from = to; from < end; from++) {
        uint64_t value = *to = *from;
        if (value < small) {
            uint64_t word = bits[value / 64], bit = UINT64_C(1) << value % 64;
            bits[value / 64] = word | bit;
            to += !(word & bit) & (value != 0);
            continue;
        }
        size_t place = scatter(value, shift);
        while (holds_another(slots[place], value))
            place = (place + 1) & (places - 1);
        uint64_t is_new = (slots[place] == 0) & ((int64_t)value > 0);
        slots[place] |= value & -is_new;
        to += is_new;
    }
    builder->count = (size_t)(to - builder->values);
}

/* Make room for more results, and say where they go. NULL means that the work has ended. */
static uint64_t *make_room(Builder *builder, size_t more) {
    Hand *hand = builder->hand;
    size_t count = builder->count;
    if (count + more > builder->room) {
        builder->shift = shift_for(2 * (count + more));
        size_t places = count + more < INT32_MAX ? places_for(builder->shift) : TOO_MANY;
        size_t words = places + places / 4;
        uint64_t *values = reserve(hand->worker, &hand->results, places / 2, sizeof *values);
        uint64_t *slots = values ? reserve(hand->worker, &hand->seen, words, sizeof *slots) : NULL;
        if (!slots)
            return NULL;
        if (count)
            memmove(values, builder->values, count * sizeof *values);
        builder->values = values;
        builder->slots = memset(slots, 0, words * sizeof *slots);
        builder->bits = slots + places;
        builder->room = places / 2;
        builder->count = 0;
        keep_new(builder, values + count);
    }
    return keep_going(hand->worker, more) ? builder->values + builder->count : NULL;
}

/* If tiles may be left over, a value that fewer of them make is of no use again. */
static bool recall_smaller(Builder *builder, Part whole) {
    for (Part part = (whole - 1) & whole; part; part = (part - 1) & whole) {
        if (!is_canonical(part, builder->hand->duplicates))
            continue;
        const Integers *table = builder->hand->tables[part];
        uint64_t *out = make_room(builder, table->count);
        if (!out)
            return false;
        memcpy(out, table->values, table->count * sizeof *out);
        keep_new(builder, out + table->count);
    }
    return true;
}

typedef uint64_t *Steps(Pairs, Window, uint64_t *);

static bool add_steps(Builder *builder, Split split, Steps *list_steps) {
    const Integers **tables = builder->hand->tables;
    Window window = {1, split.size + 1 == builder->hand->size ? builder->hand->reach : INT64_MAX};
    for (; split.small; next_split(&split)) {
        Pairs pairs = {.small = tables[split.pick.part], .large = tables[split.pick.rest]};
        while (next_pairs(&pairs)) {
            uint64_t *out = make_room(builder, most_results(pairs));
            if (!out)
                return false;
            keep_new(builder, list_steps(pairs, window, out));
        }
    }
    return true;
}

/* List the values of a part. False means that the work has ended. */
static bool build(Builder *builder, Part part, int size) {
    Hand *hand = builder->hand;
    const Split first = first_split(part, size, hand->duplicates);
    size_t most = 4 * BLOCK;
    for (Split s = first; s.small; next_split(&s)) {
        if (!integers_of(hand, s.pick.part) || !integers_of(hand, s.pick.rest))
            return false;
        most += 3 * hand->tables[s.pick.part]->count * hand->tables[s.pick.rest]->count;
    }
    if (!make_room(builder, most < FIRST_ROOM ? most : FIRST_ROOM))
        return false;
    if (size == 1)
        builder->values[builder->count++] = (uint64_t)hand->tiles[place_of(part)];
    if (size == 1 || (!hand->use_all && !recall_smaller(builder, part)))
        return size == 1;
    builder->first_sum = builder->count;
    if (!add_steps(builder, first, list_sums))
        return false;
    builder->first_product = builder->count;
    return add_steps(builder, first, list_products);
}

/* A counting sort by band. Only the smaller side of a step is asked which values are sums. */
static bool arrange(const Builder *builder, int size, Integers *table) {
    bool may_be_small = 2 * size <= builder->hand->size;
    size_t count = builder->count - builder->first_sum;
    uint64_t *values = allocate(builder->hand->worker, count + BLOCK, sizeof *values);
    bool *is_sum = allocate(builder->hand->worker, may_be_small ? count : 1, sizeof *is_sum);
    if (!values || !is_sum)
        return false;
    memset(values + count, 0, BLOCK * sizeof *values);
    *table = (Integers){count, values, is_sum, !builder->hand->use_all, {0}};
    uint32_t *starts = table->band_starts;
    for (size_t i = builder->first_sum; i < builder->count; i++)
        starts[band_of(builder->values[i])]++;
    for (size_t band = 1; band <= BANDS; band++)
        starts[band] += starts[band - 1];
    for (size_t i = builder->first_sum; i < builder->count; i++) {
        uint32_t place = --starts[band_of(builder->values[i])];
        values[place] = builder->values[i];
        if (may_be_small)
            is_sum[place] = i < builder->first_product;
    }
    return true;
}

static bool is_same(const Key *a, const Key *b) {
    return a->size == b->size && !memcmp(a->tiles, b->tiles, (size_t)a->size * sizeof *a->tiles);
}

static Entry *_Atomic *bucket_of(const Hand *hand, Part part) {
    uint64_t hash = 0;
    for (; part; part ^= lowest(part))
        hash = hash * 1000003 + (uint64_t)hand->tiles[place_of(part)];
    return &hand->cache.buckets[scatter(hash, hand->cache.shift)];
}

/* Two workers may both make and cache a table. Either copy will do. */
const Integers *fetch_integers(Hand *hand, Part part) {
    Key key = {.size = 0};
    for (Part left = part; left; left ^= lowest(left))
        key.tiles[key.size++] = hand->tiles[place_of(left)];
    Entry *_Atomic *bucket = bucket_of(hand, part);
    for (const Entry *known = *bucket; known; known = known->next)
        if (is_same(&known->key, &key))
            return hand->tables[part] = &known->table;

    Entry *made = allocate(hand->worker, 1, sizeof *made);
    Builder builder = {.hand = hand};
    if (!made || !build(&builder, part, key.size) || !arrange(&builder, key.size, &made->table))
        return NULL;
    made->key = key;
    made->next = *bucket;
    while (!atomic_compare_exchange_weak(bucket, &made->next, made))
        continue;
    return hand->tables[part] = &made->table;
}

bool open_cache(Cache *cache, Worker *worker, size_t tables) {
    cache->shift = shift_for(tables);
    cache->buckets = allocate_zeroed(worker, places_for(cache->shift), sizeof *cache->buckets);
    return cache->buckets;
}

/* The tiles that a hand shares with the one before keep their tables. The other entries are far
 * apart in memory, and are sent for all at once. */
void load_hand(Hand *hand, const int64_t *tiles, int size) {
    int kept = 0;
    while (hand->tiles && kept < size && hand->tiles[kept] == tiles[kept])
        kept++;
    hand->tiles = tiles;
    hand->size = size;
    hand->duplicates = find_duplicates(tiles, size);
    for (Part part = only(kept); part < only(size); part++) {
        hand->tables[part] = NULL;
        const Entry *entry = is_canonical(part, hand->duplicates) ? *bucket_of(hand, part) : NULL;
        for (size_t offset = 0; entry && offset < MOST_READ; offset += CACHE_LINE)
            __builtin_prefetch((const char *)entry + offset);
    }
}
