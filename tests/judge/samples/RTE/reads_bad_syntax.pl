:- term_to_atom(_, "two words").
