% merge_sort(+Numbers, -Sorted) sorts each half and merges the two.
merge_sort([], []) :- !.
merge_sort([X], [X]) :- !.
merge_sort(Numbers, Sorted) :-
    deal(Numbers, Left, Right),
    merge_sort(Left, SortedLeft),
    merge_sort(Right, SortedRight),
    merge_sorted(SortedLeft, SortedRight, Sorted).

deal([], [], []).
deal([X|Xs], [X|Left], Right) :- deal(Xs, Right, Left).

merge_sorted([], Ys, Ys) :- !.
merge_sorted(Xs, [], Xs) :- !.
merge_sorted([X|Xs], [Y|Ys], [Least|Rest]) :-
    (   X =< Y
    ->  Least = X, merge_sorted(Xs, [Y|Ys], Rest)
    ;   Least = Y, merge_sorted([X|Xs], Ys, Rest)
    ).

% print_sorted(+N) sorts N pseudo-random numbers and prints one to a line.
print_sorted(N) :-
    numbers(N, 1, Numbers),
    merge_sort(Numbers, Sorted),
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
