/* Idle steps, which use up cards and change nothing. distinct/idle.py is the definition. */

#pragma once

#include "forms.h"

/* Whether a form is one that `is_solution`, with an idle step added. */
bool is_padded(Memo *memo, Form *form);

/* Gets a place for a pointer, NULL at first, that all the forms with some likeness share. */
typedef void Visit(void *visitor, void **shared);

/* With `either_side`, a whole solution such as `1*(3-2)` is `1` with an idle step, and `3-2` too.
 */
void visit_likenesses(Memo *memo, Form *form, bool either_side, Visit *visit, void *visitor);
