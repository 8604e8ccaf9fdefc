% Grammar rules for repetition

%! sequence(:Element, ?List)//
%  Matches call(Element, X) for each X in List: as many as possible first, and fewer on backtracking.
:- meta_predicate(sequence(3, ?, ?, ?)).
sequence(Element, List, S0, S) :- sequence_of(List, Element, S0, S).

:- meta_predicate(sequence_of(?, 3, ?, ?)).
sequence_of([X|Xs], Element, S0, S) :- call(Element, X, S0, S1), sequence_of(Xs, Element, S1, S).
sequence_of([], _, S, S).

%! sequence(:Element, :Separator, ?List)//
%! sequence(:Start, :Element, :Separator, :End, ?List)//
%  Like sequence//2, with Separator between the elements, and Start and End around them all.
%  An element must follow each separator.
:- meta_predicate(sequence(3, //, ?, ?, ?)).
:- meta_predicate(sequence(//, 3, //, //, ?, ?, ?)).
sequence(Element, Separator, List, S0, S) :-
    (   List = [X|Xs], call(Element, X, S0, S1) *-> sequence_after(Xs, Element, Separator, S1, S)
    ;   List = [], S = S0
    ).
sequence(Start, Element, Separator, End, List, S0, S) :-
    phrase(Start, S0, S1), sequence(Element, Separator, List, S1, S2), phrase(End, S2, S), !.

:- meta_predicate(sequence_after(?, 3, //, ?, ?)).
sequence_after(List, Element, Separator, S0, S) :-
    (   List = [X|Xs], phrase(Separator, S0, S1)
    ->  call(Element, X, S1, S2), sequence_after(Xs, Element, Separator, S2, S)
    ;   List = [], S = S0
    ).

%! optional(:Match, :Default)//
%  Matches Match if it can, and Default otherwise.
:- meta_predicate(optional(//, //, ?, ?)).
optional(Match, Default, S0, S) :- ( phrase(Match, S0, S1) -> S = S1 ; phrase(Default, S0, S), ! ).

%! foreach(:Generator, :Element)//
%! foreach(:Generator, :Element, :Separator)//
%  Matches Element once for each solution of Generator, with Separator between them.
:- meta_predicate(foreach(0, //, ?, ?)).
:- meta_predicate(foreach(0, //, //, ?, ?)).
foreach(Generator, Element, S0, S) :- foreach(Generator, Element, [], S0, S).
foreach(Generator, Element, Separator, S0, S) :-
    goal_instances(Generator, Element, Bodies),
    sequence(phrase, Separator, Bodies, S0, S).
