/* Which values and steps a game allows. */

#pragma once

#include "value.h"

typedef struct {
    bool use_all;
    bool fractions; /* a step may give one */
    bool negatives;
    bool zero;
    bool zero_factor;
    bool zero_numerator;
} Rules;

static const Rules CLASSIC = {.use_all = true,
                              .fractions = true,
                              .negatives = true,
                              .zero = true,
                              .zero_factor = true,
                              .zero_numerator = true};

/* Whether a number or a target, in lowest terms, may take part. */
static inline bool admits(const Rules *rules, int64_t top, int64_t bottom) {
    return (rules->fractions || bottom == 1) && (rules->negatives || top >= 0) &&
           (rules->zero || top != 0);
}

/* The operator with which `a op b` is a legal step that gives c, or 0 if there is none. */
static inline char operator_for(const Rules *rules, const Value *a, const Value *b,
                                const Value *c) {
    if (is_sum(a, b, c))
        return '+';
    if (is_sum(c, b, a))
        return '-';
    if (is_product(a, b, c) && (c->top != 0 || rules->zero_factor))
        return '*';
    if (is_product(c, b, a) && b->top != 0 && (a->top != 0 || rules->zero_numerator))
        return '/';
    return 0;
}

/* Whether some legal step, with the operands in either order, gives c. */
static inline bool can_give(const Rules *rules, const Value *a, const Value *b, const Value *c) {
    return operator_for(rules, a, b, c) || operator_for(rules, b, a, c);
}
