/* Every way to make a value, one for each form, found backwards as in distinct/ways.py.
 *
 * The kernel's tables say what the smaller side of a last step can be, and whether a larger side
 * of at most half of the leaves makes what is then needed. Any other is a question of its own.
 */

#pragma once

#include "forms.h"

typedef struct Way Way;

/* An expression, with what it is ranked by. */
struct Way {
    Way *next; /* in its list */
    Form *form;
    const Way *left, *right;
    const char *text; /* of `width` characters */
    Token token;
    uint16_t cards, effort, width;
};

typedef struct {
    Memo memo;
    Tabulator tabulator;
    Index **indexes; /* by part */
    bool zero_absorbs;
} Finder;

/* The ways of a canonical part to make a value, which is in lowest terms and may take part. */
Way *ways_to(Finder *finder, Part part, Ratio value);

bool is_simpler(const Way *a, const Way *b);

/* Put a way of some form in a list, unless that has a simpler one of the form. No other list may
 * be offered a way until this one is complete. */
void offer(Memo *memo, Way **list, Form *form, Way way);
