% Tabling: the 10,000th Fibonacci number, from empty tables each time.

:- table fib/2.

fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.

main(N) :-
    forall(between(1, N, _), (abolish_all_tables, fib(10000, _))),
    fib(10000, F),
    Last is F mod 10 ^ 12,
    write(Last), nl.
