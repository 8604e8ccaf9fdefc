% hanoi(+N) without divide and conquer. Each pole is a stack, Name-Discs. The
% pairs of poles take turns, and between two poles only one move is legal.
hanoi(N) :-
    findall(Disc, between(1, N, Disc), Tower),
    Moves is (1 << N) - 1,
    (   N mod 2 =:= 1
    ->  play(Moves, left-Tower, centre-[], right-[])
    ;   play(Moves, left-Tower, right-[], centre-[])
    ).

play(0, _, _, _) :- !.
play(Moves, A0, B0, C) :-
    legal_move(A0, B0, A, B),
    Left is Moves - 1,
    play(Left, C, A, B).

legal_move(From-[Disc|Discs], To-Stack, From-Discs, To-[Disc|Stack]) :-
    fits(Stack, Disc),
    !,
    inform(From, To).
legal_move(To-Stack, From-[Disc|Discs], To-[Disc|Stack], From-Discs) :-
    inform(From, To).

fits([], _).
fits([Top|_], Disc) :- Disc < Top.

inform(From, To) :-
    write([move,a,disc,from,the,From,pole,to,the,To,pole]),
    nl.
