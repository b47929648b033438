% A right solver, as a predicate: combine any two terms until one is left.

solve([Expression], Target, Expression) :-
    Expression =:= Target.
solve(Terms, Target, Expression) :-
    append(Before, [A|After], Terms),
    select(B, After, Others),
    combined(A, B, Term),
    append(Before, Others, Rest),
    solve([Term|Rest], Target, Expression).

combined(A, B, Term) :- member(Term, [A+B, A*B, A-B, B-A]).
combined(A, B, A rdiv B) :- B =\= 0.
combined(A, B, B rdiv A) :- A =\= 0.
