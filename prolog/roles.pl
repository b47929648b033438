:- encoding(utf8).
:- module(roles, [joined/4, operand/5]).

/** <module> The six ways to join two operands, forwards and backwards

A role says what the first operand is to the second. Since + and × commute, six roles
cover every step on an unordered pair.
*/

:- use_module(rules).

:- set_prolog_flag(optimise, true).

%!  joined(?Role, ?X, ?Y, ?Term) is nondet.
%
%   Term joins X, in Role, to Y.

joined(addend,     X, Y, X+Y).
joined(subtrahend, X, Y, Y-X).
joined(minuend,    X, Y, X-Y).
joined(factor,     X, Y, Y×X).
joined(divisor,    X, Y, Y÷X).
joined(dividend,   X, Y, X÷Y).

%!  operand(+Rules, +A, ?Value, -Role, -B) is nondet.
%
%   A step on A, in Role, and B can have the result Value. B stays unbound where that does
%   not determine it: when Value is unbound, and in 0×B and 0÷B. No legal step is missed;
%   step/3 has the last word on those that are offered.

operand(Rules, A, Value, Role, B) :-
    (   var(Value)
    ->  joined(Role, _, _, _)
    ;   Value == 0
    ->  cancels(Role, Rules, A, B)
    ;   inverse(Role, A, Value, B)
    ).

inverse(addend,     A, Value, B) :- B is Value-A.
inverse(subtrahend, A, Value, B) :- B is Value+A.
inverse(minuend,    A, Value, B) :- B is A-Value.
inverse(factor,     A, Value, B) :- A \== 0, B is Value rdiv A.
inverse(divisor,    A, Value, B) :- A \== 0, B is Value*A.
inverse(dividend,   A, Value, B) :- A \== 0, B is A rdiv Value.

cancels(addend,     _,                    A, B) :- B is -A.
cancels(subtrahend, _,                    A, A).
cancels(minuend,    _,                    A, A).
cancels(factor,     rules(_, _, true, _), 0, _).
cancels(factor,     rules(_, _, true, _), A, 0) :- A \== 0.
cancels(divisor,    rules(_, _, _, true), A, 0) :- A \== 0.
cancels(dividend,   rules(_, _, _, true), 0, _).
