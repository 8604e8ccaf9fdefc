% shortest(+Start, +Goal) prints a shortest way between any two positions. A
% position lists the pole of each disc, the smallest first.
shortest(Goal, Goal) :- !.
shortest(Position, Goal) :-
    distance(Position, Goal, Moves),
    step(Position, From, To, Next),
    distance(Next, Goal, Fewer),
    Fewer < Moves,
    !,
    inform(From, To),
    shortest(Next, Goal).

% distance(+Position, +Goal, -Moves). Discs larger than all that are out of place
% stay put. The largest other disc goes straight to its pole, or by way of the
% third, which is sometimes shorter. The table keeps the better of the two.
:- table distance(_, _, min).

distance(Goal, Goal, 0).
distance(Position, Goal, Moves) :-
    append(Above, [From|Settled], Position),
    same_length(Above, GoalAbove),
    append(GoalAbove, [To|Settled], Goal),
    third(From, To, Via),
    length(Above, N),
    (   Before = Via, After = Via, Crossing = 1
    ;   Before = To, After = From, Crossing is 1 + ((1 << N) - 1) + 1
    ),
    tower(N, Before, Aside),
    tower(N, After, Waiting),
    distance(Above, Aside, Clearing),
    distance(Waiting, GoalAbove, Finishing),
    Moves is Clearing + Crossing + Finishing.

tower(N, Pole, Tower) :- findall(Pole, between(1, N, _), Tower).

% step(+Position, -From, -To, -Next): a legal move, of the smallest disc first.
step(Position, From, To, Next) :-
    append(Smaller, [From|Larger], Position),
    third(From, To, Via),
    forall(member(Pole, Smaller), Pole == Via),
    append(Smaller, [To|Larger], Next).

third(left, centre, right).
third(left, right, centre).
third(centre, left, right).
third(centre, right, left).
third(right, left, centre).
third(right, centre, left).

% print_example(+N) goes between two ways of dealing N discs round the poles.
print_example(N) :-
    deal(N, [left, centre, right], Start),
    deal(N, [centre, left, right], Goal),
    shortest(Start, Goal).

deal(0, _, []) :- !.
deal(N, [A, B, C], [A|Poles]) :- M is N - 1, deal(M, [B, C, A], Poles).

inform(From, To) :-
    write([move,a,disc,from,the,From,pole,to,the,To,pole]),
    nl.
