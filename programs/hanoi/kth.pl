% kth_move(+N, +K, -From, -To): the K-th move for N discs, counting from 1, found
% without making the others. The largest disc moves half way through, so K is
% that move, or belongs to the smaller puzzle before it or after it.
kth_move(N, K, From, To) :- kth_move(N, K, left, centre, right, From, To).

kth_move(N, K, A, B, C, From, To) :-
    N > 0,
    M is N - 1,
    Middle is 1 << M,
    (   K < Middle
    ->  kth_move(M, K, A, C, B, From, To)
    ;   K > Middle
    ->  Later is K - Middle,
        kth_move(M, Later, C, B, A, From, To)
    ;   From = A, To = B
    ).

% print_move(+N, +K) prints it, and fails if there is no such move.
print_move(N, K) :-
    kth_move(N, K, From, To),
    inform(From, To).

% print_samples(+N) prints moves 1, 10, 100 and so on.
print_samples(N) :- print_samples(N, 1).

print_samples(N, K) :-
    (   print_move(N, K)
    ->  Next is K * 10,
        print_samples(N, Next)
    ;   true
    ).

inform(From, To) :-
    write([move,a,disc,from,the,From,pole,to,the,To,pole]),
    nl.
