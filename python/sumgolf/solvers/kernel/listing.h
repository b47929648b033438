/* One expression for each class of solutions, simplest first, as in distinct/listing.py. */

#pragma once

#include "ways.h"

/* Which solutions count as different. A difficulty counts the RATED classes. */
typedef enum { ALGEBRAIC, HUMAN, RATED } Distinct;

/* The list lives until the pool closes, and means nothing unless the pool's status is FINISHED.
 * `reserved` bytes are counted for each solution, for the caller's copy. It uses one thread. */
const Way *list_solutions(ThreadPool *pool, const Puzzle *puzzle, Rules rules, Distinct distinct,
                          size_t reserved);

void write_way(const Way *way, Postfix *postfix);
