deeper(List) :- deeper([x|List]), deeper(List).

:- deeper([]).
