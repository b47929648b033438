/* From a meeting to the expression that it stands for. */

#pragma once

#include "meeting.h"

void write_expression(const Search *search, const Meeting *meeting, Postfix *postfix);

/* The expression that joins branches without the target one by one, giving each result in turn. */
void write_chain(const Search *search, const Branch *branches, const Value *results, int count,
                 Postfix *postfix);
