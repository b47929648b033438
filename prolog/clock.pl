:- encoding(utf8).
:- module(clock, [time_digits/2, clock_time/2]).

/** <module> The displays of a 24-hour clock

The puzzle is to make the four digits into 0. Which displays have no solution?

    ?- clock_time(Time, Digits), \+ solution(clock, Digits, 0, _).
    Time = 16:48, Digits = [1,6,4,8] ;
    Time = 17:49, Digits = [1,7,4,9] .
*/

:- reexport(library(clpfd)).
:- reexport(fast).

%!  time_digits(?Time, ?Digits) is semidet.
%
%   At Time, a term Hours:Minutes, the display shows the four Digits. This only constrains.
%
%       ?- time_digits(9:5, Digits).
%       Digits = [0,9,0,5].

time_digits(Hours:Minutes, [A,B,C,D]) :-
    Hours in 0..23,
    Minutes in 0..59,
    [A,B,C,D] ins 0..9,
    Hours #= 10*A + B,
    Minutes #= 10*C + D.

%!  clock_time(?Time, ?Digits) is nondet.
%
%   As time_digits/2, and each display comes on backtracking, from midnight on.

clock_time(Time, Digits) :-
    time_digits(Time, Digits),
    label(Digits).
