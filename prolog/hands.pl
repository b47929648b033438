:- module(hands, [usable_hand/3, split/4]).

/** <module> Multisets of numbers, and the ways to take them apart

A hand is a multiset, written as a list in descending order.
*/

:- use_module(library(apply)).
:- use_module(rules).

:- set_prolog_flag(optimise, true).

%!  usable_hand(+Rules, +Numbers, -Hand) is nondet.
%
%   An answer may consist of the numbers in Hand. Smaller hands come first.

usable_hand(Rules, Numbers, Hand) :-
    sort(0, @>=, Numbers, Dealt),
    include(admits(Rules), Dealt, Admitted),
    Rules = rules(Use, _, _, _),
    used(Use, Dealt, Admitted, Hand).

used(all, Hand, Hand, Hand).
used(any, _, Admitted, Hand) :-
    length(Admitted, Count),
    between(1, Count, Size),
    pick(Size, Admitted, Hand, _).

%!  split(+Hand, ?Size, -Small, -Large) is nondet.
%
%   Hand falls into Small, which has Size numbers, and Large, which has no fewer.
%   Each unordered pair of parts comes once.
%
%       ?- split([6,6,5,2], 2, Small, Large).
%       Small = [6,6], Large = [5,2] ;
%       Small = [6,5], Large = [6,2].

split(Hand, Size, Small, Large) :-
    length(Hand, Count),
    Half is Count // 2,
    between(1, Half, Size),
    pick(Size, Hand, Small, Large),
    (   Size*2 =:= Count
    ->  Small @>= Large
    ;   true
    ).

%   pick(+Size, +Hand, -Picked, -Left): each different choice of Size numbers, once.

pick(0, Hand, [], Hand).
pick(Size, [N|Hand], [N|Picked], Left) :-
    Size > 0,
    Fewer is Size-1,
    pick(Fewer, Hand, Picked, Left).
pick(Size, [N|Hand], Picked, [N|Left]) :-
    Size > 0,
    pick_others(Size, N, Hand, Picked, Left).

%   Once a number is passed over, so are its repeats.

pick_others(Size, N, [M|Hand], Picked, Left) :-
    (   M == N
    ->  Left = [N|Rest],
        pick_others(Size, N, Hand, Picked, Rest)
    ;   pick(Size, [M|Hand], Picked, Left)
    ).
