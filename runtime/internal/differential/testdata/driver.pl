% What every system loads beside a generated program.

main :- query(Answer, Goal), try(Answer, Goal), fail.
main.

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
