% Tabling: the transitive closure of a cycle of N nodes, by left recursion. It has N * N answers.

:- dynamic(edge/2).
:- table path/2.

path(From, To) :- path(From, Via), edge(Via, To).
path(From, To) :- edge(From, To).

main(N) :-
    forall(between(1, N, From), (To is From mod N + 1, assertz(edge(From, To)))),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
