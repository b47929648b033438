/* The normal form of distinct/forms.py. Each form is made once, so equal forms are one pointer. */

#pragma once

#include "memo.h"
#include "ratio.h"

typedef enum { CARD, SUM, PRODUCT, RECIPROCAL } Kind;

typedef struct Form Form;

struct Form {
    Ratio value;              /* not reduced */
    Form *negated, *inverted; /* once they are known */
    struct Way *way;          /* the simplest so far, in the list that `owner` stands for */
    const void *owner;
    const struct Idle *idle; /* its idle steps, once `knows_idle` */
    bool knows_idle, is_solution;
    uint8_t kind;
    int8_t sign; /* of a card or a product; 0 where both signs give the same form */
    uint8_t cards, count;
    Form *parts[]; /* in the order of their addresses */
};

Form *card(Memo *memo, int64_t number);

/* The sum, or the product, of one form or more. */
Form *total(Memo *memo, Form *const *terms, int count);
Form *product(Memo *memo, Form *const *factors, int count);

Form *negated(Memo *memo, Form *form);

/* The value must not be zero. */
Form *inverted(Memo *memo, Form *form);

static inline Form *earlier(Form *a, Form *b) { return (uintptr_t)a < (uintptr_t)b ? a : b; }

/* The same one of a form and its negation, whichever is given: the positive one, if any. */
static inline Form *without_sign(Memo *memo, Form *form) {
    if (form->value.top > 0)
        return form;
    return form->value.top < 0 ? negated(memo, form) : earlier(form, negated(memo, form));
}
