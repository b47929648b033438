:- encoding(utf8).
:- use_module('../../prolog/relation').
:- use_module('../../prolog/naive').

:- begin_tests(relation).

test(solves, all(E == [8/(3-8/3)])) :-
    numbers_expression_value([3,3,8,8], E, 24).

test(proves, fail) :-
    numbers_expression_value([1,1,1,1], _, 24).

test(evaluates, all(Numbers-Value == [[2,5,6,6]-17, [2,5,6,6]-17, [-5,2]-(-5r2)])) :-
    member(E, [(2+5/6)*6, (2+5÷6)×6, -5/2]),
    numbers_expression_value(Numbers, E, Value).

test(evaluates_a_long_one, all(Value == [465])) :-
    numlist(2, 30, Rest),
    foldl([N, Sum, Sum+N]>>true, Rest, 1, E),
    reverse([1|Rest], Numbers),
    numbers_expression_value(Numbers, E, Value).

test(rejects, fail) :-
    member(Numbers-E-Value, [[2,3]-(2+3)-6, [2,3]-(2+2)-_, [2,3,4]-(2+3)-_, _-(1/(2-2))-_, []-_-_]),
    numbers_expression_value(Numbers, E, Value).

test(deals_hands, all(Hand == [[1,3,6], [1,5,4], [2,4,4]])) :-
    Hand = [A,B,C], Hand ins 1..6, A #< B, C #> 3,
    numbers_expression_value(Hand, (A+B)*C, 24).

test(deals_hands_from_the_expression_alone, all(Hand == [[3,8], [4,6], [6,4], [8,3]])) :-
    [A,B] ins 1..9,
    numbers_expression_value(Hand, A×B, 24).

test(fills_a_gap_with_an_expression, all(Gap == [3-8/3])) :-
    numbers_expression_value([3,3,8,8], 8/Gap, 24).

test(solves_for_a_card_among_many, all(X == [123456])) :-
    X in 1..1000000,
    numbers_expression_value([X,7,3], X*7+3, 864195).

test(takes_a_range_of_values, set(Value == [5, 6])) :-
    Value in 2..9,
    numbers_expression_value([2,3], _, Value).

test(needs_finite_domains, error(instantiation_error)) :-
    numbers_expression_value([_,_], _, 24).

test(takes_no_float, error(domain_error(_, 2.5))) :-
    numbers_expression_value([2,3], _, 2.5).

test(is_the_naive_relation, all(Same == [true])) :-
    forall(( member(Rules, [classic, clock, clock_strict, countdown, rules(all,integer,true,true)]),
             member(Numbers, [[0,2,2], [-3,4,6]])
           ),
           ( setof(V-E, naive_solution(Rules, Numbers, V, E), Pairs),
             length(Pairs, Count),
             aggregate_all(count, numbers_expression_value(Rules, Numbers, _, _), Count),
             forall(member(V-E, Pairs), numbers_expression_value(Rules, Numbers, E, V))
           )),
    Same = true.

:- end_tests(relation).
