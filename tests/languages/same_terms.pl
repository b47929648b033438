% Reads pairs of paths from the arguments, and prints for each pair how many terms its two files
% hold in common and how many differ. A term that cannot be read without the operators of another
% module is a `syntax_error` on both sides.

:- use_module(library(prolog_source)).
:- initialization(main, main).

main([]).
main([Original, Rebuilt|Rest]) :-
    file_terms(Original, Original, Expected),
    file_terms(Original, Rebuilt, Found),
    (   Expected =@= Found
    ->  exclude(==(syntax_error), Expected, Read),
        length(Read, Count),
        format("same ~d~n", [Count])
    ;   format("different ~w~n", [Original]),
        ignore(( nth1(I, Expected, A), nth1(I, Found, B), A \=@= B,
                 format(user_error, "~q~n~q~n", [A, B]) ))
    ),
    main(Rest).

file_terms(Home, File, Terms) :-
    setup_call_cleanup(
        open(File, read, Stream, [encoding(utf8)]),
        in_temporary_module(Module, true, stream_terms(Stream, Home, Module, Terms)),
        close(Stream)).

stream_terms(Stream, Home, Module, Terms) :-
    (   peek_string(Stream, 2, "#!") -> skip(Stream, 0'\n) ; true ),
    catch(read_term(Stream, Term, [module(Module), quasi_quotations(_)]),
          error(syntax_error(_), _),
          Term = syntax_error),
    (   Term == end_of_file
    ->  Terms = []
    ;   forall(term_operator(Term, Home, op(Priority, Type, Name)),
               catch(op(Priority, Type, Module:Name), _, true)),
        Terms = [Term|Rest],
        stream_terms(Stream, Home, Module, Rest)
    ).

term_operator(Term, Home, Operator) :-
    subsumes_term((:- _), Term),
    Term = (:- Directive),
    (   Operator = Directive
    ;   Directive = module(_, Exports),
        member(Operator, Exports)
    ;   Directive = use_module(Library),
        catch(xref_public_list(Library, Home, [exports(Exports), silent(true)]), _, fail),
        member(Operator, Exports)
    ),
    ground(Operator).
