:- module(sieve, [sieve/4, passes/2]).

/** <module> Quick proofs that a hand cannot make a value

A sieve for a hand passes every value that the hand can make. For a small hand it is a table,
and passes nothing else. For a large one it is a bound: call |p|+q the height of p/q. The
height of a step's result is at most the product of its operands' heights, so no value is
higher than the product of the heights of all the numbers.
*/

:- use_module(library(apply)).
:- use_module(rules).
:- use_module(values).

:- set_prolog_flag(optimise, true).

%!  sieve(+Rules, +Tabled, +Hand, -Sieve) is det.
%
%   Sieve is for Hand, which counts as small if it has at most Tabled numbers.

sieve(Rules, Tabled, Hand, Sieve) :-
    length(Hand, Count),
    (   Count =< Tabled
    ->  hand_trie(Rules, Hand, Trie),
        Sieve = among(Trie)
    ;   foldl(times_height, Hand, 1, Bound),
        Sieve = up_to(Bound, Rules)
    ).

times_height(Number, Product0, Product) :-
    Product is Product0 * (abs(numerator(Number)) + denominator(Number)).

%!  passes(+Sieve, +Value) is semidet.

passes(among(Trie), Value) :-
    trie_lookup(Trie, Value, _).
passes(up_to(Bound, Rules), Value) :-
    abs(numerator(Value)) + denominator(Value) =< Bound,
    admits(Rules, Value).
