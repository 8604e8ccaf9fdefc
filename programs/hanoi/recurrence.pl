% moves(+N, -Count): the recurrence as it is defined, with both of its calls.
% Without the table it would take as long as making the moves.
:- table moves/2.

moves(0, 0).
moves(N, Count) :-
    N > 0,
    M is N - 1,
    moves(M, Before),
    moves(M, After),
    Count is Before + 1 + After.

print_count(N) :- moves(N, Count), write(Count), nl.
