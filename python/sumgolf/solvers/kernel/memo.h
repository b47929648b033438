/* Records that are found again by a key of a few words, for the listing of solutions.
 *
 * The listing recurses deeply and allocates at every level. All that it holds is in the worker's
 * arena, so when a limit ends the work it jumps straight out, to `ended`.
 */

#pragma once

#include <setjmp.h>

#include "index.h"

typedef struct Record Record;

typedef struct {
    Worker *worker;
    jmp_buf ended;
    Record **buckets;
    int shift;
    size_t count;
} Memo;

/* The first word of a key says what kind of record it finds. */
enum { FORM_KEY, QUESTION_KEY, LIKENESS_KEY, KEY_KINDS };

/* The record of a key. A new one is `size` bytes of zeros. */
void *recall(Memo *memo, const uint64_t *key, int length, size_t size);

/* What a call returned, unless that is NULL, which means that the work has ended. */
static inline void *or_end(Memo *memo, const void *result) {
    if (!result)
        longjmp(memo->ended, 1);
    return (void *)result;
}

static inline void *room_for(Memo *memo, size_t size) {
    return or_end(memo, allocate(memo->worker, 1, size));
}

static inline void spend(Memo *memo, size_t effort) {
    if (!keep_going(memo->worker, effort))
        longjmp(memo->ended, 1);
}
