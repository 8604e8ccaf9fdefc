% The bicolour Towers of Hanoi. Towers A and B each hold one disc of every size,
% in alternating colours, with red at the bottom of A and blue at the bottom of B.
% Discs of equal size may be stacked. In the end A is all blue and B all red.
%
% The plan starts as the three moves that swap the largest pair. Each smaller
% pair is then woven into it, getting out of the way before every move.

bicolour(N) :-
    plan(N, Moves),
    forall(member(move(Colour, Size, From, To), Moves),
           format('Move ~w disc ~w from tower ~w to tower ~w~n', [Colour, Size, From, To])).

plan(0, []) :- !.
plan(N, Moves) :-
    Size is N - 1,
    add_pairs(Size, blue-red,
              [move(red, N, 'A', 'C'), move(blue, N, 'B', 'A'), move(red, N, 'C', 'B')],
              Moves).

% add_pairs(+Size, +OnA-OnB, +Plan, -Moves). The way in which a pair makes its
% first shift is left open: the other way is taken if the pair ends upside down.
add_pairs(0, _, Moves, Moves) :- !.
add_pairs(Size, OnA-OnB, Plan, Moves) :-
    member(Way, [reversing, keeping]),
    phrase(weave(Plan, Size, apart(OnA, OnB), Way), Woven),
    !,
    Smaller is Size - 1,
    add_pairs(Smaller, OnB-OnA, Woven, Moves).

% A pair is apart(OnA, OnB), as at the start, or stacked(Tower, Top, Bottom).
weave([], Size, stacked(Tower, Top, Bottom), _) -->
    { \+ home(Top, Tower) },
    go_home(Size, Top, Tower),
    go_home(Size, Bottom, Tower).
weave([move(Colour, Larger, From, To)|Plan], Size, Pair0, Way0) -->
    { third(From, To, Aside) },
    step_aside(Pair0, Size, Aside, Pair, Way0, Way),
    [move(Colour, Larger, From, To)],
    weave(Plan, Size, Pair, Way).

step_aside(apart(OnA, OnB), Size, Aside, stacked(Aside, Top, Bottom), Way, Way) -->
    (   { Aside == 'A' } -> [move(OnB, Size, 'B', 'A')], { Top-Bottom = OnB-OnA }
    ;   { Aside == 'B' } -> [move(OnA, Size, 'A', 'B')], { Top-Bottom = OnA-OnB }
    ;   [move(OnA, Size, 'A', 'C'), move(OnB, Size, 'B', 'C')], { Top-Bottom = OnB-OnA }
    ).
step_aside(stacked(Tower, Top, Bottom), Size, Aside, Pair, Way0, Way) -->
    (   { Tower == Aside }
    ->  { Pair = stacked(Tower, Top, Bottom), Way = Way0 }
    ;   shift_pair(Way0, Size, stacked(Tower, Top, Bottom), Aside, Pair), { Way = reversing }
    ).

% Keeping the order takes three moves or four. The four disturb the smaller
% pairs less, so only the smallest pair uses the three.
shift_pair(reversing, Size, stacked(From, Top, Bottom), To, stacked(To, Bottom, Top)) -->
    [move(Top, Size, From, To), move(Bottom, Size, From, To)].
shift_pair(keeping, Size, stacked(From, Top, Bottom), To, stacked(To, Top, Bottom)) -->
    { third(From, To, Via) },
    (   { Size =:= 1 }
    ->  [move(Top, 1, From, Via), move(Bottom, 1, From, To), move(Top, 1, Via, To)]
    ;   shift_pair(reversing, Size, stacked(From, Top, Bottom), Via, Halfway),
        shift_pair(reversing, Size, Halfway, To, _)
    ).

go_home(Size, Colour, Tower) -->
    { home(Colour, Home) },
    ( { Home == Tower } -> [] ; [move(Colour, Size, Tower, Home)] ).

home(blue, 'A').
home(red, 'B').

third(From, To, Third) :-
    member(Third, ['A', 'B', 'C']),
    Third \== From,
    Third \== To,
    !.
