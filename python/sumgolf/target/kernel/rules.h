/* Which values and steps a game allows. */

#pragma once

#include "fraction.h"

typedef struct {
    bool use_all;
    bool fractions; /* a step may give one */
    bool negatives;
    bool zero;
    bool zero_factor;
    bool zero_numerator;
} Rules;

/* Whether a number or a target, in lowest terms, may take part. */
static inline bool admits(const Rules *rules, Fraction value) {
    return (rules->fractions || value.bottom == 1) && (rules->negatives || value.top >= 0) &&
           (rules->zero || value.top != 0);
}

/* The operator with which `a op b` is a legal step that gives `result`, or 0 if there is none. */
static inline char operator_for(const Rules *rules, Fraction a, Fraction b, Fraction result) {
    if (is_sum(a, b, result))
        return '+';
    if (is_sum(result, b, a))
        return '-';
    if (is_product(a, b, result) && (result.top != 0 || rules->zero_factor))
        return '*';
    if (is_product(result, b, a) && b.top != 0 && (a.top != 0 || rules->zero_numerator))
        return '/';
    return 0;
}

/* Whether some legal step, with the operands in either order, gives `result`. */
static inline bool can_give(const Rules *rules, Fraction a, Fraction b, Fraction result) {
    return operator_for(rules, a, b, result) || operator_for(rules, b, a, result);
}
