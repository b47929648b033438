:- module(values, [hand_values/3, hand_trie/3, forget_values/0]).

/** <module> Tables of the values that a hand can make

The tables hold values and no expressions, and are read in ascending order or by look-up.
So they save work, and have no say in which solution comes first.
*/

:- use_module(library(lists)).
:- use_module(hands).
:- use_module(roles).
:- use_module(rules).

:- table hand_values/3, hand_trie/3.

%!  hand_values(+Rules, +Hand, -Values) is det.
%
%   Values is the ordered set of all that Hand makes, using each of its numbers.
%
%       ?- rule_set(classic, Rules), hand_values(Rules, [3,2], Values).
%       Values = [-1, 2r3, 1, 3r2, 5, 6].

hand_values(Rules, Hand, Values) :-
    findall(Value, hand_value(Rules, Hand, Value), Made),
    sort(Made, Values).

%!  hand_trie(+Rules, +Hand, -Trie) is det.
%
%   The same values are the keys of Trie, for trie_lookup/3.

hand_trie(Rules, Hand, Trie) :-
    trie_new(Trie),
    forall(hand_value(Rules, Hand, Value), trie_update(Trie, Value, true)).

hand_value(_, [Number], Number).
hand_value(Rules, Hand, Value) :-
    split(Hand, _, Small, Large),
    hand_values(Rules, Small, As),
    hand_values(Rules, Large, Bs),
    joined(_, A, B, Step),
    member(A, As),
    member(B, Bs),
    step(Rules, Step, Value).

%!  forget_values is det.
%
%   Free the tables, which are otherwise kept for later queries. Those of other modules go
%   too: abolish_module_tables/1 would leave a trace of every hand in the index of calls.

forget_values :-
    abolish_all_tables,
    garbage_collect_atoms.
