:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module('../../prolog/games').

:- begin_tests(games).

values(Changes, Numbers, Values) :-
    findall(Value, game_solution(Changes, Numbers, Value, _), Made),
    sort(Made, Values).

test(four_fours, Count-Missing == 79-39) :-
    values([join=true, operators='+-*/^', unary=[sqrt,factorial]], [4,4,4,4], Values),
    aggregate_all(count, (between(1, 100, N), memberchk(N, Values)), Count),
    once((between(1, 100, Missing), \+ memberchk(Missing, Values))).

test(in_order, Values == [-1, 2r3, 23]) :-
    values([order=given, join=true, operators='-/'], [2,3], Values).

test(no_leading_zero, Values == [5, 50]) :-
    values([join=true, operators=(+)], [0,5], Values).

test(only_rational_powers, Values == [2r3]) :-
    values([order=given, operators=(^)], [8r27,1r3], Values).

test(no_such_power, fail) :-
    member(Numbers, [[0,0], [0,-1], [-8,1r3], [2,1r2], [9,100000000000000000]]),
    game_solution([order=given, operators=(^)], Numbers, _, _).

test(a_run_is_short, Values == [3, 6, 720]) :-
    values([unary=[factorial], max_digits=3], [3], Values).

test(natural_steps, Values == [0, 4]) :-
    values([steps=natural, operators='+-'], [2,2], Values).

test(unknown_rule, error(domain_error(rule, colour=red))) :-
    game_solution([colour=red], [1], _, _).

test(unknown_operator, error(domain_error(rule, _))) :-
    game_solution([operators='+@'], [1], _, _).

:- end_tests(games).
