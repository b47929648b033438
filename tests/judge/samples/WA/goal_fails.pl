:- fail.
