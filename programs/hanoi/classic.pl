% towers(+N) moves N discs from tower A to tower B, and prints the moves in the
% words of the classic C program, which names each disc; 1 is the smallest.
towers(N) :- towers(N, 'A', 'B', 'C').

towers(0, _, _, _) :- !.
towers(Disc, From, To, Via) :-
    Above is Disc - 1,
    towers(Above, From, Via, To),
    format('Move disc ~d from tower ~a to tower ~a~n', [Disc, From, To]),
    towers(Above, Via, To, From).
