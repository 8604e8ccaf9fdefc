% Search: every magic square of order three, and the colourings of a wheel with four colours.

take(Item, [Item|Rest], Rest).
take(Item, [Other|Items], [Other|Rest]) :- take(Item, Items, Rest).

line(A, B, C, Free0, Free) :-
    take(A, Free0, Free1), take(B, Free1, Free2), take(C, Free2, Free),
    A + B + C =:= 15.

magic([A, B, C, D, E, F, G, H, I]) :-
    line(A, B, C, [1, 2, 3, 4, 5, 6, 7, 8, 9], Six),
    line(D, E, F, Six, Three),
    line(G, H, I, Three, []),
    A + D + G =:= 15, B + E + H =:= 15, A + E + I =:= 15, C + E + G =:= 15.

wheel([Hub-[A, B, C, D, E, F, G], A-[B, G], B-[C], C-[D], D-[E], E-[F], F-[G]], Hub).

colour([]).
colour([Region-Neighbours|Map]) :-
    take(Region, [red, green, blue, white], Others),
    all_from(Neighbours, Others),
    colour(Map).

all_from([], _).
all_from([Region|Regions], Colours) :- take(Region, Colours, _), all_from(Regions, Colours).

count(Goal, Count) :- findall(x, Goal, Xs), length(Xs, Count).

work(Squares-Maps) :- count(magic(_), Squares), wheel(Map, red), count(colour(Map), Maps).

main(N) :- forall(between(2, N, _), work(_)), work(Result), write(Result), nl.
