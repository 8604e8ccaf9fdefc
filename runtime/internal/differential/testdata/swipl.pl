% Runs the programs on standard input, each of which ends in end_of_program.

:- dynamic depth/1, query/2, loaded/1.
:- set_prolog_flag(optimise_unify, false).

batch :- repeat, read(Term), ( Term == end_of_file -> ! ; take(Term), fail ).

take(end_of_program) :- !,
    once(main),
    writeln(end_of_program),
    forall(retract(loaded(Name/Arity)), ( functor(Head, Name, Arity), retractall(Head) )).
take((:- dynamic(Indicator))) :- !, dynamic(Indicator), assertz(loaded(Indicator)).
take(Clause) :-
    ( Clause = (Head :- _) -> true ; Head = Clause ),
    functor(Head, Name, Arity),
    assertz(loaded(Name/Arity)),
    assertz(Clause).
