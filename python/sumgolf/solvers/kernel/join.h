/* Every value of a hand, under any steps, from the tables of the search.
 *
 * A part that is too large for a table is cut in two in every way. The values of its larger side
 * are found likewise, and each is carried up through the steps with the smaller sides' values. So
 * smaller tables cost time, and lose nothing.
 */

#pragma once

#include "marks.h"
#include "ratio.h"

/* Ratios in lowest terms, by open addressing. An empty slot has the bottom 0. */
typedef struct {
    Ratio *slots;
    int shift;
    size_t count;
} RatioSet;

/* Which values to list: all of them, or the integers from `least` to `most`. */
typedef struct {
    bool fractions;
    int64_t least, most;
} Wanted;

typedef struct {
    Tabulator tabulator;
    int largest;      /* the size of the largest table: at least half of the hand's, rounded down */
    bool is_complete; /* or else only the steps between two tables are taken */
    bool is_shared;   /* each last step is then a job */
    Marks marks;
    /* Where there are no marks, the values go here. */
    RatioSet set;
    Wanted wanted;
} Join;

/* Start the tables of a hand that fits. Only if `is_signed` must they give its negative values.
 * For both, false means that the work has ended. */
bool open_hand(Search *search, Worker *worker, const int64_t *numbers, int size, Rules rules,
               bool is_signed);
bool join_hand(Join *join, int size);

/* The different values of a hand, in no order. The caller frees `*values`. */
Status list_values(const Puzzle *hand, Rules rules, int largest, Wanted wanted, Limits limits,
                   Ratio **values, size_t *count);
