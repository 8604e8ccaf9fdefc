% hanoi(+N, +Pegs) for three pegs or more, by the method of Frame and Stewart: park
% some discs using every peg, move the rest with one peg fewer, then fetch the
% parked ones. The poles are left, centre, right, spare1, spare2 and so on.
hanoi(N, Pegs) :-
    spares(Pegs, Spares),
    transfer(N, Pegs, left, centre, Spares).

transfer(0, _, _, _, _) :- !.
transfer(1, _, From, To, _) :- !, inform(From, To).
transfer(N, Pegs, From, To, [Park|Spares]) :-
    parked(N, Pegs, Parked),
    Rest is N - Parked,
    Fewer is Pegs - 1,
    transfer(Parked, Pegs, From, Park, [To|Spares]),
    transfer(Rest, Fewer, From, To, Spares),
    transfer(Parked, Pegs, Park, To, [From|Spares]).

% Discs fall into levels: one disc moves once, the next level's move twice each,
% the next level's four times. Level L holds binomial(L + Pegs - 3, L) discs.
next_width(Width, Level, Pegs, Next) :-
    Next is Width * (Level + Pegs - 2) // (Level + 1).

% parked(+N, +Pegs, -Parked): the most discs that a shortest solution can park.
% Full is the number of discs in the levels up to this one.
parked(N, 3, Parked) :- !, Parked is N - 1.
parked(N, Pegs, Parked) :- parked(N, Pegs, 0, 1, 1, Parked).

parked(N, Pegs, Level, Width, Full, Parked) :-
    next_width(Width, Level, Pegs, Next),
    (   N =< Full + Next
    ->  Parked is min(Full, N - Width)
    ;   Deeper is Level + 1,
        More is Full + Next,
        parked(N, Pegs, Deeper, Next, More, Parked)
    ).

% move_count(+N, +Pegs, -Count): the number of moves that hanoi/2 prints.
move_count(N, 3, Count) :- !, Count is (1 << N) - 1.
move_count(N, Pegs, Count) :- move_count(N, Pegs, 0, 1, 0, Count).

move_count(0, _, _, _, Count, Count) :- !.
move_count(N, Pegs, Level, Width, Count0, Count) :-
    Discs is min(N, Width),
    Count1 is Count0 + (Discs << Level),
    Rest is N - Discs,
    Deeper is Level + 1,
    next_width(Width, Level, Pegs, Next),
    move_count(Rest, Pegs, Deeper, Next, Count1, Count).

% print_move(+N, +Pegs, +K) prints only the K-th of them, and fails if there is none.
print_move(N, Pegs, K) :-
    spares(Pegs, Spares),
    print_move(N, Pegs, K, left, centre, Spares).

print_move(1, _, K, From, To, _) :- !, K =:= 1, inform(From, To).
print_move(N, Pegs, K, From, To, [Park|Spares]) :-
    N > 1,
    parked(N, Pegs, Parked),
    Rest is N - Parked,
    Fewer is Pegs - 1,
    move_count(Parked, Pegs, Parking),
    move_count(Rest, Fewer, Crossing),
    K1 is K - Parking,
    K2 is K1 - Crossing,
    (   K1 =< 0
    ->  print_move(Parked, Pegs, K, From, Park, [To|Spares])
    ;   K2 =< 0
    ->  print_move(Rest, Fewer, K1, From, To, Spares)
    ;   print_move(Parked, Pegs, K2, Park, To, [From|Spares])
    ).

spares(Pegs, [right|Spares]) :-
    Count is Pegs - 3,
    findall(Spare, (between(1, Count, I), atomic_list_concat([spare, I], Spare)), Spares).

inform(From, To) :-
    write([move,a,disc,from,the,From,pole,to,the,To,pole]),
    nl.
