% assertz and retract: a breadth-first walk whose queue, marks and counter are all in the database.

:- dynamic(queued/2).
:- dynamic(reached/2).
:- dynamic(visits/1).

step(From, To) :- To is (From * 2) mod 3001.
step(From, To) :- To is (From + 7) mod 3001.

reach(Node, _) :- reached(Node, _), !.
reach(Node, Distance) :- assertz(reached(Node, Distance)), assertz(queued(Node, Distance)).

walk :-
    retract(queued(Node, Distance)), !,
    retract(visits(Count0)), Count is Count0 + 1, assertz(visits(Count)),
    Further is Distance + 1,
    forall(step(Node, Next), reach(Next, Further)),
    walk.
walk.

work(Count-Distance) :-
    retractall(reached(_, _)),
    assertz(visits(0)),
    reach(1, 0), walk,
    retract(visits(Count)),
    reached(3000, Distance), !.

main(N) :- forall(between(2, N, _), work(_)), work(Result), write(Result), nl.
