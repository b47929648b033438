/* Which targets of a range each of some hands can make. A sweep is one pass, by one method. */

#pragma once

#include "join.h"
#include "positive.h"

typedef enum {
    POSITIVE_STEPS, /* only steps that give positive integers, between two tables */
    ANY_STEP,       /* any step between two tables */
    EVERY_WAY       /* also where the larger operand is too large for a table */
} Method;

typedef struct {
    const int64_t *hands; /* one after another, each in ascending order */
    size_t hand_count;
    int size; /* of a hand */
    Rules rules;
    Method method;
    int largest; /* the size of the largest table: at least half of a hand's, rounded down */
    int64_t first_target;
    size_t target_count;
    uint8_t *marks;  /* a row for each hand */
    double *seconds; /* the time that is left for each hand */
} Sweep;

/* Many hands are shared out in jobs of this many. The workers share a lone hand step by step. */
size_t hands_per_job(const Sweep *sweep, Limits limits);

/* Turn open marks to MADE, and the rest to MISSED if the method overlooks nothing. */
Status run_sweep(const Sweep *sweep, Limits limits);

/* Add the marks that are MADE to the counts of their rows and of their columns. */
void count_marks(const uint8_t *marks, size_t rows, size_t width, int64_t *by_row,
                 uint16_t *by_column);
