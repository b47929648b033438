:- initialization(main, main).

main :- read_line_to_string(user_input, Line), Line \== end_of_file, !, answer(Line), main.
main.

answer(Line) :-
    string_chars(Line, Chars), convlist(atom_number, Chars, Digits),
    (   permutation(Digits, [First|Rest]), foldl(step, Rest, First-First, Term-0)
    ->  print(Term), nl
    ;   writeln(impossible)
    ).

step(N, T-V, (T+N)-W) :- W is V + N.
step(N, T-V, (T-N)-W) :- W is V - N.
step(N, T-V, (T/N)-W) :- N =\= 0, W is V rdiv N.
step(N, T-V, (T*N)-W) :- W is V * N, W =\= 0.
