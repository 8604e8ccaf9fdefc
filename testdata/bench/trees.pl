% Building terms: insertion into a red-black tree, which is then mirrored and measured.

insert(Key, Tree0, t(black, L, K, R)) :- into(Tree0, Key, t(_, L, K, R)).

into(leaf, Key, t(red, leaf, Key, leaf)).
into(t(Colour, L, K, R), Key, Tree) :-
    compare(Order, Key, K),
    descend(Order, Key, Colour, L, K, R, Tree).

descend(=, _, Colour, L, K, R, t(Colour, L, K, R)).
descend(<, Key, Colour, L0, K, R, Tree) :- into(L0, Key, L), balance(t(Colour, L, K, R), Tree).
descend(>, Key, Colour, L, K, R0, Tree) :- into(R0, Key, R), balance(t(Colour, L, K, R), Tree).

balance(Tree, t(red, t(black, A, X, B), Y, t(black, C, Z, D))) :- tilted(Tree, A, X, B, Y, C, Z, D), !.
balance(Tree, Tree).

tilted(t(black, t(red, t(red, A, X, B), Y, C), Z, D), A, X, B, Y, C, Z, D).
tilted(t(black, t(red, A, X, t(red, B, Y, C)), Z, D), A, X, B, Y, C, Z, D).
tilted(t(black, A, X, t(red, t(red, B, Y, C), Z, D)), A, X, B, Y, C, Z, D).
tilted(t(black, A, X, t(red, B, Y, t(red, C, Z, D))), A, X, B, Y, C, Z, D).

grow(0, Tree, Tree) :- !.
grow(N, Tree0, Tree) :-
    Key is N * N mod 1009, M is N - 1,
    insert(Key, Tree0, Tree1),
    grow(M, Tree1, Tree).

mirror(leaf, leaf).
mirror(t(Colour, L0, K, R0), t(Colour, R, K, L)) :- mirror(L0, L), mirror(R0, R).

measure(leaf, 0, 0).
measure(t(_, L, _, R), Size, Height) :-
    measure(L, SL, HL), measure(R, SR, HR),
    Size is SL + SR + 1, Height is max(HL, HR) + 1.

work(Size-Height) :- grow(1000, leaf, Tree), mirror(Tree, Image), measure(Image, Size, Height).

main(N) :- forall(between(2, N, _), work(_)), work(Result), write(Result), nl.
