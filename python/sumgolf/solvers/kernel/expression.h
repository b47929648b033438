/* From a meeting to the expression that it stands for. */

#pragma once

#include "meeting.h"

void write_expression(const Search *search, const Meeting *meeting, Postfix *postfix);
