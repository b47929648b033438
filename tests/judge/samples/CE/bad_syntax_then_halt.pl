two words.

:- halt(0).
