:- repeat, fail.
