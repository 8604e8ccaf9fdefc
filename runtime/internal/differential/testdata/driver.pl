% What every system loads beside a generated program.

% The queries start above frames, choices and terms, so that each area fills up at a different point in every program.
main :- depth(Depth), descend(Depth, _).

descend(0, []) :- !, \+ ( query(Answer, Goal), try(Answer, Goal), fail ).
descend(Depth, [Depth|Rest]) :-
    Less is Depth - 1,
    ( Depth mod 3 =:= 0 -> ( true ; fail ) ; true ),
    descend(Less, Rest),
    nonvar(Rest).

try(Answer, Goal) :-
    b_setval(global, none),
    catch((call(Goal), show(Answer), fail ; show(done)), Ball, report(Ball)).

report(error(Formal, _)) :- !, show(error(Formal)).
report(Ball) :- show(uncaught(Ball)).

show(Term) :-
    copy_term_nat(Term, Copy),
    numbervars(Copy, 0, _),
    write_term(Copy, [quoted(true), ignore_ops(true), numbervars(false)]),
    nl.
