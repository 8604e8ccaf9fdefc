% hanoi(+N) with tail calls only: what is left to do waits on an agenda.
hanoi(N) :- descend(N, left, centre, right, []).

descend(0, _, _, _, Agenda) :- !, resume(Agenda).
descend(N, From, To, Via, Agenda) :-
    Above is N - 1,
    descend(Above, From, Via, To, [then(Above, From, To, Via)|Agenda]).

resume([]).
resume([then(Above, From, To, Via)|Agenda]) :-
    inform(From, To),
    descend(Above, Via, To, From, Agenda).

inform(From, To) :-
    write([move,a,disc,from,the,From,pole,to,the,To,pole]),
    nl.
