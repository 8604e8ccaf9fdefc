% quicksort(+Numbers, -Sorted) sorts what is below the first number, then the rest.
quicksort(Numbers, Sorted) :- quicksort(Numbers, Sorted, []).

% The third argument is what follows the sorted numbers, so nothing is appended.
quicksort([], Tail, Tail).
quicksort([Pivot|Numbers], Sorted, Tail) :-
    split(Numbers, Pivot, Below, Others),
    quicksort(Below, Sorted, [Pivot|Rest]),
    quicksort(Others, Rest, Tail).

split([], _, [], []).
split([X|Xs], Pivot, Below, Others) :-
    (   X < Pivot
    ->  Below = [X|Rest], split(Xs, Pivot, Rest, Others)
    ;   Others = [X|Rest], split(Xs, Pivot, Below, Rest)
    ).

% print_sorted(+N) sorts N pseudo-random numbers and prints one to a line.
print_sorted(N) :-
    numbers(N, 1, Numbers),
    quicksort(Numbers, Sorted),
    print_lines(Sorted).

% Lehmer's generator, which is easy to repeat in any language.
numbers(0, _, []) :- !.
numbers(N, Seed, [Number|Numbers]) :-
    Next is Seed * 48271 mod 2147483647,
    Number is Next mod 1000000,
    M is N - 1,
    numbers(M, Next, Numbers).

print_lines([]).
print_lines([X|Xs]) :- write(X), nl, print_lines(Xs).
