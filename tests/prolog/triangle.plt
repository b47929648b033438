:- use_module(library(plunit)).
:- use_module('../../prolog/triangle').

:- begin_tests(triangle).

test(solutions, Count == 6672) :-
    aggregate_all(count, triangle(sides(4,4,5), 0, _), Count).

test(classes_by_side_sum, Counts == [16-5, 17-14, 18-9, 19-31, 20-38, 21-24, 22-9, 23-9]) :-
    findall(Sum, ( canonical_triangle(sides(4,4,5), 0, [A,B,C,D|_]), Sum is A+B+C+D ), Sums),
    msort(Sums, Sorted),
    clumped(Sorted, Counts).

test(classes_with_equal_sides, all(Count == [0, 4, 18])) :-
    between(2, 4, N),
    aggregate_all(count, canonical_triangle(sides(N,N,N), 1, _), Count).

test(completes_a_triangle, all(Slots == [[3,5,1,6,2,4], [3,6,1,4,5,2]])) :-
    Slots = [3,_,1,_,_,_],
    triangle(sides(3,3,3), 1, Slots).

test(that_triangle_is_not_canonical, fail) :-
    canonical_triangle(sides(3,3,3), 1, [3,_,1,_,_,_]).

test(unequal_base, fail) :-
    triangle(sides(3,3,3), 1, [1,5,2,6,3,4]).

test(side_too_short, error(_)) :-
    triangle(sides(1,4,4), 0, _).

test(sides_as_a_list, error(type_error(_, _))) :-
    triangle([3,3,3], 1, _).

:- end_tests(triangle).
