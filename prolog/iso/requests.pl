/* What the harness asks for: it sends goals, and each reply ends with the line `done`. */

:- include(target).
:- include(triangle).

serve :-
    repeat,
    nl, write(done), nl, flush_output,
    read(Goal),
    ( Goal == end_of_file -> halt ; catch(Goal, _, halt(1)), fail ).

print_solution(Rules, Numbers, Target) :-
    solution(Rules, Numbers, Target, Expression), !,
    bracketed(Expression).

print_triangles(Sides, First) :-
    triangle(Sides, First, Slots), write(Slots), nl, flush_output.

bracketed(Term) :-
    write('('),
    ( Term =.. [Operator, X, Y] -> bracketed(X), write(Operator), bracketed(Y) ; write(Term) ),
    write(')').
