% Guards and cuts: insertion sort, heap sort by a skew heap, and bottom-up merge sort.

numbers(0, _, []) :- !.
numbers(N, Seed, [Next|Rest]) :- Next is (Seed * 75 + 74) mod 65537, M is N - 1, numbers(M, Next, Rest).

insertion_sort([], []).
insertion_sort([X|Xs], Sorted) :- insertion_sort(Xs, Rest), place(Rest, X, Sorted).

place([Y|Ys], X, [Y|Zs]) :- Y < X, !, place(Ys, X, Zs).
place(Ys, X, [X|Ys]).

meld(nil, Heap, Heap) :- !.
meld(Heap, nil, Heap) :- !.
meld(h(X, L, R), Other, h(X, Melded, L)) :- Other = h(Y, _, _), X =< Y, !, meld(R, Other, Melded).
meld(Other, h(Y, L, R), h(Y, Melded, L)) :- meld(R, Other, Melded).

heap([], nil).
heap([X|Xs], Heap) :- heap(Xs, Rest), meld(h(X, nil, nil), Rest, Heap).

drain(nil, []).
drain(h(X, L, R), [X|Xs]) :- meld(L, R, Heap), drain(Heap, Xs).

singletons([], []).
singletons([X|Xs], [[X]|Runs]) :- singletons(Xs, Runs).

passes([Sorted], Sorted) :- !.
passes(Runs, Sorted) :- pass(Runs, Fewer), passes(Fewer, Sorted).

pass([A, B|Runs], [Run|Fewer]) :- !, weave(A, B, Run), pass(Runs, Fewer).
pass(Runs, Runs).

weave([], Ys, Ys).
weave([X|Xs], [], [X|Xs]).
weave([X|Xs], [Y|Ys], [X|Zs]) :- X =< Y, weave(Xs, [Y|Ys], Zs).
weave([X|Xs], [Y|Ys], [Y|Zs]) :- X > Y, weave([X|Xs], Ys, Zs).

work([Least, A, B]) :-
    numbers(200, 1, Few), insertion_sort(Few, [Least|_]),
    numbers(1000, 1, Many),
    heap(Many, Heap), drain(Heap, Sorted),
    singletons(Many, Runs), passes(Runs, Woven),
    Woven == Sorted, Sorted = [A, B|_].

main(N) :- forall(between(2, N, _), work(_)), work(Result), write(Result), nl.
