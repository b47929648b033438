/* Which targets of a range each of many hands can make, when every step is a positive integer. */

#pragma once

#include "cache.h"

typedef struct {
    const int64_t *hands; /* one after another, each of positive tiles in ascending order */
    size_t hand_count;
    int size; /* of a hand: from 2 to MAX_TILES */
    bool use_all;
    uint64_t first_target; /* positive */
    size_t target_count;
    int64_t *by_hand;   /* gets the number of targets that each hand makes */
    int64_t *by_target; /* each grows by the number of hands that make that target */
} Census;

enum { HANDS_PER_JOB = 64 };

Status take_census(const Census *census, Limits limits);
