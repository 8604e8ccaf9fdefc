% Subterms

%! subsumes_chk(@General, @Specific)
%! subsumes(?General, @Specific)
%  Specific is an instance of General. subsumes/2 then unifies them.
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).
subsumes(General, Specific) :- subsumes_term(General, Specific), General = Specific.

%! variant(@Term1, @Term2)
%  The same as Term1 =@= Term2.
variant(A, B) :- A =@= B.

%! sub_term(?Sub, +Term)
%  Sub unifies with Term or a part of it, outermost and leftmost first.
sub_term(Term, Term).
sub_term(Sub, Term) :- compound(Term), functor(Term, _, Arity), between(1, Arity, I), arg(I, Term, Arg), sub_term(Sub, Arg).

%! contains_term(@Sub, @Term)
%! free_of_term(@Sub, @Term)
%! occurrences_of_term(@Sub, @Term, -Count)
%  Some part of Term unifies with Sub; or none does; or Count do.
contains_term(Sub, Term) :- sub_term(Sub, Term), !.
free_of_term(Sub, Term) :- \+ sub_term(Sub, Term).
occurrences_of_term(Sub, Term, Count) :- aggregate_all(count, sub_term(Sub, Term), Count).

%! sub_var(@Sub, @Term)
%! contains_var(@Sub, @Term)
%! free_of_var(@Sub, @Term)
%! occurrences_of_var(@Sub, @Term, -Count)
%  Some part of Term is identical to Sub (the first two); or none is; or Count are.
sub_var(Sub, Term) :- sub_term(Part, Term), Part == Sub, !.
contains_var(Sub, Term) :- sub_var(Sub, Term).
free_of_var(Sub, Term) :- \+ sub_var(Sub, Term).
occurrences_of_var(Sub, Term, Count) :- aggregate_all(count, ( sub_term(Part, Term), Part == Sub ), Count).

%! mapargs(:Goal, ?Term1, ?Term2)
%  The compound terms have one name and arity, and Goal holds for each pair of their arguments.
:- meta_predicate(mapargs(2, ?, ?)).
mapargs(G, A, B) :-
    (   nonvar(A) -> functor(A, Name, Arity), functor(B, Name, Arity) ; functor(B, Name, Arity), functor(A, Name, Arity) ),
    A =.. [_|As], B =.. [_|Bs],
    maplist(G, As, Bs).

%! mapsubterms(:Goal, +Term, -Mapped)
%  Mapped is Term with each outermost part for which call(Goal, Part, New) succeeds replaced by New.
%  Variables are left as they are.
:- meta_predicate(mapsubterms(2, ?, ?)).
mapsubterms(G, Term, Mapped) :-
    (   var(Term) -> Mapped = Term
    ;   call(G, Term, New) -> Mapped = New
    ;   compound(Term) -> mapargs(mapsubterms(G), Term, Mapped)
    ;   Mapped = Term
    ).
