/* The targets that a hand makes in steps that give positive integers. */

#pragma once

#include "cache.h"
#include "marks.h"

/* Mark each part of up to `largest` tiles that the rules allow, and each step between two such
 * parts. The targets are positive. If the hand `is_shared`, each part and each step is a job.
 * False means that the work has ended. */
bool mark_positive(Hand *hand, int largest, bool is_shared, Marks marks);
