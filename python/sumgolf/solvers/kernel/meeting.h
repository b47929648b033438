/* The search for three parts whose values meet at one node of a solution. */

#pragma once

#include "sieve.h"
#include "tables.h"

typedef struct {
    Part part;
    const Value *value;
} Branch;

/* A legal step on the values of `left` and `right` gives the value that `goal` needs. */
typedef struct {
    Branch left, right, goal;
} Meeting;

/* What finds the values of a table by their residues. */
typedef struct {
    const Table *table;
    Index index;
    Sieve sieve;
    Scratch sieve_scratch;
} Lookup;

/* One worker's state in the search for meetings. */
typedef struct {
    Tabulator tabulator;
    Draft draft;
    Lookup latest, **kept; /* by part */
    const Lookup *largest;
    Branch branches[3]; /* the smallest, the middle and the largest part on trial */
    Meeting meeting;
} Searcher;

typedef enum { NO_MEETING, MET, CANCELLED } Outcome;

/* Try each way to split a hand of `leaves` in three whose largest part is this one, of `size`. */
Outcome find_meeting(Searcher *searcher, Pick largest, int size, int leaves);
