% List recursion: the quadratic reverse, applied twice to the letters of the alphabet.

backwards([], []).
backwards([First|Rest], Reversed) :-
    backwards(Rest, Front),
    join(Front, [First], Reversed).

join([], Back, Back).
join([Item|Front], Back, [Item|Whole]) :- join(Front, Back, Whole).

main(N) :-
    atom_chars(abcdefghijklmnopqrstuvwxyz, Letters),
    forall(between(1, N, _), (backwards(Letters, Once), backwards(Once, Letters))),
    backwards(Letters, Reversed),
    atom_chars(Text, Reversed),
    write(Text), nl.
