:- use_module(library(plunit)).
:- use_module('../../prolog/clock').

:- begin_tests(clock).

test(digits_of_a_time, Digits == [0,9,0,5]) :-
    time_digits(9:5, Digits).

test(time_of_digits, Time == 23:59) :-
    time_digits(Time, [2,3,5,9]).

test(not_on_a_display, fail) :-
    member(Digits, [[2,4,0,0], [1,2,6,0], [0,10,0,0]]),
    time_digits(_, Digits).

test(a_day, Count == 1440) :-
    aggregate_all(count, clock_time(_, _), Count).

test(no_solution, all(Time == [16:48, 17:49, 17:59, 18:46, 19:47, 19:57])) :-
    clock_time(Time, Digits),
    \+ solution(clock, Digits, 0, _).

test(no_strict_solution, Count == 887) :-
    aggregate_all(count, ( clock_time(_, Digits), \+ solution(clock_strict, Digits, 0, _) ), Count).

:- end_tests(clock).
