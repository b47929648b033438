/* The values of each part of a puzzle's leaves, made when they are first asked for.
 *
 * A part without the target has the values that its numbers can make. A part with the target has
 * the values that the other numbers would have to make. The same steps build both.
 */

#pragma once

#include "index.h"
#include "parts.h"
#include "rules.h"
#include "search.h"

typedef struct {
    Values all;
    /* Where steps can be regrouped, these leave out values known to be a sum or difference, and
     * values known to be a product or quotient. */
    Values terms, factors;
    bool has_zero;
} Table;

/* What the workers on one puzzle share. */
typedef struct {
    Rules rules;
    Value leaves[MAX_NUMBERS + 1]; /* the numbers in ascending order, then the target */
    Table leaf_tables[MAX_NUMBERS + 1];
    int count; /* of numbers */
    Part target, duplicates;
    const Table *_Atomic *tables; /* by part */
    Postfix *answer;
} Search;

/* A place to build tables, one after another. */
typedef struct {
    Table table;
    Scratch values;
    Index index;
} Draft;

/* One worker's access to the tables. */
typedef struct {
    Search *search;
    Worker *worker;
    Draft draft;
} Tabulator;

/* Keep the numbers that `search->rules` admit, in ascending order, and put the target after them.
 */
void lay_out_leaves(Search *search, const Puzzle *puzzle);

/* Start the list of tables, with those of single leaves. False means that the work has ended. */
bool open_tables(Search *search, Worker *worker);

/* Both take a canonical part of two leaves or more, and return NULL if the work has ended. */
const Table *keep_table(Tabulator *tabulator, Part part);
const Table *draft_table(Tabulator *tabulator, Part part, Draft *draft);

/* The table of a part, shared by all workers and kept to the end. */
static inline const Table *table_of(Tabulator *tabulator, Part part) {
    const Table *table = tabulator->search->tables[part];
    return table ? table : keep_table(tabulator, part);
}
