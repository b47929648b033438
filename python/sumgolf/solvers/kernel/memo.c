#include "memo.h"

enum { FIRST_BUCKETS = 127, GROWTH_BITS = 2 };

/* The caller's bytes follow the key. */
struct Record {
    Record *next; /* in the same bucket */
    uint64_t hash;
    uint64_t length;
    uint64_t key[];
};

static void grow(Memo *memo) {
    Record **old = memo->buckets;
    size_t places = old ? places_for(memo->shift) : 0;
    memo->shift = old ? memo->shift - GROWTH_BITS : shift_for(FIRST_BUCKETS);
    memo->buckets =
        or_end(memo, allocate_zeroed(memo->worker, places_for(memo->shift), sizeof *old));
    for (size_t place = 0; place < places; place++) {
        spend(memo, 8);
        for (Record *record = old[place], *next; record; record = next) {
            Record **bucket = &memo->buckets[record->hash >> memo->shift];
            next = record->next;
            record->next = *bucket;
            *bucket = record;
        }
    }
}

static bool has_key(const Record *record, const uint64_t *key, int length) {
    if (record->length != (uint64_t)length)
        return false;
    for (int i = 0; i < length; i++)
        if (record->key[i] != key[i])
            return false;
    return true;
}

void *recall(Memo *memo, const uint64_t *key, int length, size_t size) {
    if (!memo->buckets || memo->count > places_for(memo->shift))
        grow(memo);
    uint64_t hash = 0;
    for (int i = 0; i < length; i++)
        hash = scatter((hash >> 32 | hash << 32) ^ key[i], 0);
    Record **bucket = &memo->buckets[hash >> memo->shift];
    for (Record *known = *bucket; known; known = known->next)
        if (known->hash == hash && has_key(known, key, length))
            return known->key + length;

    Record *record = room_for(memo, sizeof *record + (size_t)length * sizeof *key + size);
    *record = (Record){*bucket, hash, (uint64_t)length};
    *bucket = record;
    memo->count++;
    memcpy(record->key, key, (size_t)length * sizeof *key);
    return memset(record->key + length, 0, size);
}
