% Applying a goal to lists

%! maplist(:Goal, ?List1)
%! maplist(:Goal, ?List1, ?List2)
%! maplist(:Goal, ?List1, ?List2, ?List3)
%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4)
%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5)
%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5, ?List6)
%  Calls Goal on the first elements of the lists, then on the second, and so on.
:- meta_predicate(maplist(1, ?)).
:- meta_predicate(maplist(2, ?, ?)).
:- meta_predicate(maplist(3, ?, ?, ?)).
:- meta_predicate(maplist(4, ?, ?, ?, ?)).
:- meta_predicate(maplist(5, ?, ?, ?, ?, ?)).
:- meta_predicate(maplist(6, ?, ?, ?, ?, ?, ?)).
maplist(G, As) :- map_each(As, G).
maplist(G, As, Bs) :- map_each(As, Bs, G).
maplist(G, As, Bs, Cs) :- map_each(As, Bs, Cs, G).
maplist(G, As, Bs, Cs, Ds) :- map_each(As, Bs, Cs, Ds, G).
maplist(G, As, Bs, Cs, Ds, Es) :- map_each(As, Bs, Cs, Ds, Es, G).
maplist(G, As, Bs, Cs, Ds, Es, Fs) :- map_each(As, Bs, Cs, Ds, Es, Fs, G).

% The helpers in this file take the list first, where indexing finds it soonest.
:- meta_predicate(map_each(?, 1)).
map_each([], _).
map_each([A|As], G) :- call(G, A), map_each(As, G).

:- meta_predicate(map_each(?, ?, 2)).
map_each([], [], _).
map_each([A|As], [B|Bs], G) :- call(G, A, B), map_each(As, Bs, G).

:- meta_predicate(map_each(?, ?, ?, 3)).
map_each([], [], [], _).
map_each([A|As], [B|Bs], [C|Cs], G) :- call(G, A, B, C), map_each(As, Bs, Cs, G).

:- meta_predicate(map_each(?, ?, ?, ?, 4)).
map_each([], [], [], [], _).
map_each([A|As], [B|Bs], [C|Cs], [D|Ds], G) :-
    call(G, A, B, C, D), map_each(As, Bs, Cs, Ds, G).

:- meta_predicate(map_each(?, ?, ?, ?, ?, 5)).
map_each([], [], [], [], [], _).
map_each([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], G) :-
    call(G, A, B, C, D, E), map_each(As, Bs, Cs, Ds, Es, G).

:- meta_predicate(map_each(?, ?, ?, ?, ?, ?, 6)).
map_each([], [], [], [], [], [], _).
map_each([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], G) :-
    call(G, A, B, C, D, E, F), map_each(As, Bs, Cs, Ds, Es, Fs, G).

%! foldl(:Goal, ?List1, +Start, -End)
%! foldl(:Goal, ?List1, ?List2, +Start, -End)
%! foldl(:Goal, ?List1, ?List2, ?List3, +Start, -End)
%! foldl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -End)
%  Like maplist, but Goal has two more arguments: the value so far and the next value.
:- meta_predicate(foldl(3, ?, ?, ?)).
:- meta_predicate(foldl(4, ?, ?, ?, ?)).
:- meta_predicate(foldl(5, ?, ?, ?, ?, ?)).
:- meta_predicate(foldl(6, ?, ?, ?, ?, ?, ?)).
foldl(G, As, V0, V) :- fold_each(As, G, V0, V).
foldl(G, As, Bs, V0, V) :- fold_each(As, Bs, G, V0, V).
foldl(G, As, Bs, Cs, V0, V) :- fold_each(As, Bs, Cs, G, V0, V).
foldl(G, As, Bs, Cs, Ds, V0, V) :- fold_each(As, Bs, Cs, Ds, G, V0, V).

:- meta_predicate(fold_each(?, 3, ?, ?)).
fold_each([], _, V, V).
fold_each([A|As], G, V0, V) :-
    call(G, A, V0, V1), fold_each(As, G, V1, V).

:- meta_predicate(fold_each(?, ?, 4, ?, ?)).
fold_each([], [], _, V, V).
fold_each([A|As], [B|Bs], G, V0, V) :-
    call(G, A, B, V0, V1), fold_each(As, Bs, G, V1, V).

:- meta_predicate(fold_each(?, ?, ?, 5, ?, ?)).
fold_each([], [], [], _, V, V).
fold_each([A|As], [B|Bs], [C|Cs], G, V0, V) :-
    call(G, A, B, C, V0, V1), fold_each(As, Bs, Cs, G, V1, V).

:- meta_predicate(fold_each(?, ?, ?, ?, 6, ?, ?)).
fold_each([], [], [], [], _, V, V).
fold_each([A|As], [B|Bs], [C|Cs], [D|Ds], G, V0, V) :-
    call(G, A, B, C, D, V0, V1), fold_each(As, Bs, Cs, Ds, G, V1, V).

%! scanl(:Goal, ?List1, +Start, -Values)
%! scanl(:Goal, ?List1, ?List2, +Start, -Values)
%! scanl(:Goal, ?List1, ?List2, ?List3, +Start, -Values)
%! scanl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -Values)
%  Like foldl, but Values lists Start and every value after it.
:- meta_predicate(scanl(3, ?, ?, ?)).
:- meta_predicate(scanl(4, ?, ?, ?, ?)).
:- meta_predicate(scanl(5, ?, ?, ?, ?, ?)).
:- meta_predicate(scanl(6, ?, ?, ?, ?, ?, ?)).
scanl(G, As, V, [V|Vs]) :- scan_each(As, G, V, Vs).
scanl(G, As, Bs, V, [V|Vs]) :- scan_each(As, Bs, G, V, Vs).
scanl(G, As, Bs, Cs, V, [V|Vs]) :- scan_each(As, Bs, Cs, G, V, Vs).
scanl(G, As, Bs, Cs, Ds, V, [V|Vs]) :- scan_each(As, Bs, Cs, Ds, G, V, Vs).

:- meta_predicate(scan_each(?, 3, ?, ?)).
scan_each([], _, _, []).
scan_each([A|As], G, V0, [V|Vs]) :-
    call(G, A, V0, V), scan_each(As, G, V, Vs).

:- meta_predicate(scan_each(?, ?, 4, ?, ?)).
scan_each([], [], _, _, []).
scan_each([A|As], [B|Bs], G, V0, [V|Vs]) :-
    call(G, A, B, V0, V), scan_each(As, Bs, G, V, Vs).

:- meta_predicate(scan_each(?, ?, ?, 5, ?, ?)).
scan_each([], [], [], _, _, []).
scan_each([A|As], [B|Bs], [C|Cs], G, V0, [V|Vs]) :-
    call(G, A, B, C, V0, V), scan_each(As, Bs, Cs, G, V, Vs).

:- meta_predicate(scan_each(?, ?, ?, ?, 6, ?, ?)).
scan_each([], [], [], [], _, _, []).
scan_each([A|As], [B|Bs], [C|Cs], [D|Ds], G, V0, [V|Vs]) :-
    call(G, A, B, C, D, V0, V), scan_each(As, Bs, Cs, Ds, G, V, Vs).

%! include(:Test, +List, -Passed)
%  Passed is the elements of List for which Test succeeds.
:- meta_predicate(include(1, ?, ?)).
include(G, Xs, Passed) :- include_each(Xs, G, Passed).

:- meta_predicate(include_each(?, 1, ?)).
include_each([], _, []).
include_each([X|Xs], G, Passed) :-
    (   call(G, X) -> Passed = [X|Rest] ; Passed = Rest ),
    include_each(Xs, G, Rest).

%! exclude(:Test, +List, -Failed)
%  Failed is the elements of List for which Test fails.
:- meta_predicate(exclude(1, ?, ?)).
exclude(G, Xs, Failed) :- exclude_each(Xs, G, Failed).

:- meta_predicate(exclude_each(?, 1, ?)).
exclude_each([], _, []).
exclude_each([X|Xs], G, Failed) :-
    (   call(G, X) -> Failed = Rest ; Failed = [X|Rest] ),
    exclude_each(Xs, G, Rest).

%! partition(:Test, +List, -Passed, -Failed)
%  Does include/3 and exclude/3 in one pass.
:- meta_predicate(partition(1, ?, ?, ?)).
partition(G, Xs, Passed, Failed) :- partition_each(Xs, G, Passed, Failed).

:- meta_predicate(partition_each(?, 1, ?, ?)).
partition_each([], _, [], []).
partition_each([X|Xs], G, Passed, Failed) :-
    (   call(G, X) -> Passed = [X|Ps], Failed = Fs ; Passed = Ps, Failed = [X|Fs] ),
    partition_each(Xs, G, Ps, Fs).

%! partition(:Compare, +List, -Less, -Equal, -Greater)
%  Splits List by call(Compare, Element, Order), which gives <, = or >.
:- meta_predicate(partition(2, ?, ?, ?, ?)).
partition(G, Xs, Less, Equal, Greater) :- partition_each(Xs, G, Less, Equal, Greater).

:- meta_predicate(partition_each(?, 2, ?, ?, ?)).
partition_each([], _, [], [], []).
partition_each([X|Xs], G, Less, Equal, Greater) :-
    call(G, X, Order),
    (   Order = (<) -> Less = [X|Ls], Equal = Es, Greater = Gs
    ;   Order = (=) -> Less = Ls, Equal = [X|Es], Greater = Gs
    ;   Order = (>) -> Less = Ls, Equal = Es, Greater = [X|Gs]
    ;   must_be(oneof([<, =, >]), Order)
    ),
    partition_each(Xs, G, Ls, Es, Gs).

%! convlist(:Goal, +List, -Results)
%  Like maplist/3, but leaves out the elements for which Goal fails.
:- meta_predicate(convlist(2, ?, ?)).
convlist(G, Xs, Ys) :- convert_each(Xs, G, Ys).

:- meta_predicate(convert_each(?, 2, ?)).
convert_each([], _, []).
convert_each([X|Xs], G, Ys) :-
    (   call(G, X, Y) -> Ys = [Y|Rest] ; Ys = Rest ),
    convert_each(Xs, G, Rest).

%! apply(:Goal, +Arguments)
%  Calls Goal with the list Arguments added to its own.
:- meta_predicate(apply(:, ?)).
apply(Closure, Extra) :-
    must_be(list, Extra),
    strip_module(Closure, Module, Partial),
    must_be(callable, Partial),
    Partial =.. Front,
    append(Front, Extra, Parts),
    Goal =.. Parts,
    call(Module:Goal).
