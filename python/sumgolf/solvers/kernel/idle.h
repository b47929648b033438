/* Idle steps, which use up cards and change nothing. distinct/idle.py is the definition. */

#pragma once

#include "forms.h"

/* Whether a form is one that `is_solution`, with an idle step added. */
bool is_padded(Memo *memo, Form *form);

bool divides_by_one(const Form *form);

/* Gets a place for a pointer, NULL at first, that all the forms with some likeness share. */
typedef void Visit(void *visitor, void **shared);

void visit_likenesses(Memo *memo, Form *form, Visit *visit, void *visitor);
