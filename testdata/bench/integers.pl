% Integer recursion: Ackermann's function, binomial coefficients and Collatz chains.

ackermann(0, N, A) :- !, A is N + 1.
ackermann(M, 0, A) :- !, M1 is M - 1, ackermann(M1, 1, A).
ackermann(M, N, A) :-
    M1 is M - 1, N1 is N - 1,
    ackermann(M, N1, Inner),
    ackermann(M1, Inner, A).

choose(N, K, 1) :- ( K =:= 0 ; K =:= N ), !.
choose(N, K, C) :-
    N1 is N - 1, K1 is K - 1,
    choose(N1, K1, With), choose(N1, K, Without),
    C is With + Without.

chain(1, Steps, Steps).
chain(N, Steps0, Steps) :-
    N > 1,
    ( N mod 2 =:= 0 -> Next is N // 2 ; Next is 3 * N + 1 ),
    Steps1 is Steps0 + 1,
    chain(Next, Steps1, Steps).

longest(0, Best, Best) :- !.
longest(N, Best0, Best) :-
    chain(N, 0, Steps),
    Best1 is max(Best0, Steps), N1 is N - 1,
    longest(N1, Best1, Best).

work([A, C, L]) :- ackermann(3, 4, A), choose(15, 7, C), longest(200, 0, L).

main(N) :- forall(between(2, N, _), work(_)), work(Result), write(Result), nl.
