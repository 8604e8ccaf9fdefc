% fewest(+N, +Pegs, -Count): Frame and Stewart's recurrence. The clauses try every
% number of discs to park, and the table keeps the least count.
:- table fewest(_, _, min).

fewest(0, _, 0).
fewest(1, _, 1).
fewest(N, 3, Count) :-
    N > 1,
    Count is (1 << N) - 1.
fewest(N, Pegs, Count) :-
    Pegs > 3,
    Most is N - 1,
    Fewer is Pegs - 1,
    between(1, Most, Parked),
    Rest is N - Parked,
    fewest(Parked, Pegs, Parking),
    fewest(Rest, Fewer, Crossing),
    Count is 2 * Parking + Crossing.

% print_counts(+N) prints the counts for N discs on three to six pegs.
print_counts(N) :-
    forall(( between(3, 6, Pegs), fewest(N, Pegs, Count) ),
           format('~d pegs: ~d~n', [Pegs, Count])).
