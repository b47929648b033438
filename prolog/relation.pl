:- encoding(utf8).
:- module(relation, [numbers_expression_value/3, numbers_expression_value/4]).

/** <module> The target puzzle as one relation, which runs in every direction

    ?- numbers_expression_value([3,3,8,8], Expression, 24).
    Expression = 8/(3-8/3) .

    ?- numbers_expression_value(Numbers, (2+5/6)*6, Value).
    Numbers = [2,5,6,6], Value = 17 .

    ?- X in 1..13, numbers_expression_value([2,5,6,X], (2+5/6)*_, 17).
    X = 6 .
*/

:- reexport(library(clpfd)).
:- reexport(rules, [op(400, yfx, ×), op(400, yfx, ÷)]).
:- use_module(rules, [rule_set/2]).

%!  numbers_expression_value(?Numbers, ?Expression, ?Value) is nondet.
%!  numbers_expression_value(+RuleSet, ?Numbers, ?Expression, ?Value) is nondet.
%
%   Expression makes Value from Numbers, which are integers or variables with finite domains.
%   Any part of Expression may be unbound. If Numbers is, they are those of Expression.

numbers_expression_value(Numbers, Expression, Value) :-
    numbers_expression_value(classic, Numbers, Expression, Value).

numbers_expression_value(RuleSet, Numbers, Expression, Value) :-
    rule_set(RuleSet, Rules),
    (   var(Numbers) -> phrase(leaves(Expression), Numbers) ; true ),
    Numbers ins inf..sup,
    Numbers = [_|Steps],
    phrase(expression(Rules, Expression, N/D, Steps, _), Numbers, Unused),
    may_leave(Rules, Unused),
    equal(Value, N/D),
    label(Numbers),
    Value is N rdiv D.

%   An expression draws its cards from the hand, and its value is a fraction N/D. Each
%   operation first spends one of the Steps, so the search ends whatever is unbound.

expression(Rules, Card, Value, Steps, Steps) -->
    { \+ compound(Card) },
    draw(Card),
    { admitted(Rules, Card/1, Value) }.
expression(Rules, Expression, Value, [_|Steps0], Steps) -->
    { \+ fd_var(Expression), operation(Expression, Operator, X, Y) },
    expression(Rules, X, A, Steps0, Steps1),
    expression(Rules, Y, B, Steps1, Steps),
    { step(Operator, Rules, A, B, Result), admitted(Rules, Result, Value) }.

draw(Card, [Card|Hand], Hand).
draw(Card, [Other|Hand0], [Other|Hand]) :- draw(Card, Hand0, Hand), Card #\= Other.

operation(X+Y, +, X, Y).
operation(X-Y, -, X, Y).
operation(X*Y, *, X, Y).
operation(X/Y, /, X, Y).
operation(Given, *, X, Y) :- nonvar(Given), Given = X×Y.
operation(Given, /, X, Y) :- nonvar(Given), Given = X÷Y.

step(+, _,                    A/B, C/E, N/D) :- N #= A*E + C*B, D #= B*E.
step(-, _,                    A/B, C/E, N/D) :- N #= A*E - C*B, D #= B*E.
step(*, rules(_, _, Zero, _), A/B, C/E, N/D) :- N #= A*C, D #= B*E, zero_only_if(Zero, N).
step(/, rules(_, _, _, Zero), A/B, C/E, N/D) :- C #\= 0, N #= A*E, D #= B*C, zero_only_if(Zero, N).

zero_only_if(true, _).
zero_only_if(false, N) :- N #\= 0.

admitted(rules(_, rational, _, _), Value, Value).
admitted(rules(_, integer,  _, _), N/D, Whole/1) :- N #= Whole*D.
admitted(rules(_, positive, _, _), N/D, Whole/1) :- N #= Whole*D, Whole #> 0.

equal(Value, N/D) :-
    (   rational(Value, P, Q) -> N*Q #= P*D
    ;   var(Value), \+ fd_var(Value) -> true
    ;   N #= Value*D
    ).

may_leave(rules(all, _, _, _), []).
may_leave(rules(any, _, _, _), _).

leaves(Card) --> { \+ compound(Card) }, [Card].
leaves(Term) --> { compound(Term), operation(Term, _, X, Y) }, leaves(X), leaves(Y).
