% Strings

%! term_string(?Term, ?String, +Options)
%  Like term_string/2, with the options of read_term/2 if String is given, or else those of write_term/2.
term_string(Term, String, Options) :-
    (   nonvar(String)
    ->  atom_string(Atom, String), read_term_from_atom(Atom, Term, Options)
    ;   merge_options(Options, [quoted(true), numbervars(true)], All),
        with_output_to(string(String), write_term(Term, All))
    ).

%! string_lines(?String, ?Lines)
%  Lines are the lines of String, without their newlines. The last line of a given String may lack one.
string_lines(String, Lines) :-
    (   nonvar(String)
    ->  split_string(String, '\n', '', Parts),
        ( append(Full, [Last], Parts), string_length(Last, 0) -> Lines = Full ; Lines = Parts )
    ;   must_be(list, Lines),
        with_output_to(string(String), forall(member(Line, Lines), ( atom_string(Atom, Line), writeln(Atom) )))
    ).
