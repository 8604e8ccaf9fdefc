% Indexed lookups: who may open a file, by shares that folders inherit, over 19,000 asserted facts.

:- dynamic(in_team/2).
:- dynamic(inside/2).
:- dynamic(shared/3).
:- dynamic(suspended/1).

named(Prefix, N, Name) :- number_codes(N, Codes), atom_codes(Suffix, Codes), atom_concat(Prefix, Suffix, Name).

fact(in_team(User, Team)) :-
    between(0, 4999, U), named(user, U, User),
    ( T is U mod 200 ; T is U // 25 ), named(team, T, Team).
fact(inside(Item, Folder)) :- between(1, 7999, Item), Folder is Item // 6.
fact(shared(Team, Folder, Right)) :-
    between(1, 1000, Folder), T is Folder * 37 mod 200, named(team, T, Team),
    ( Folder mod 3 =:= 0 -> Right = edit ; Right = view ).
fact(suspended(User)) :- between(0, 99, I), U is I * 50, named(user, U, User).

covers(Right, Right).
covers(edit, view).

within(Item, Item).
within(Item, Outer) :- inside(Item, Folder), within(Folder, Outer).

may(User, Action, Item) :-
    within(Item, Folder),
    shared(Team, Folder, Right),
    covers(Right, Action),
    in_team(User, Team),
    \+ suspended(User).

% Each request asks for one user who may edit a file, and then whether that user may see another.
granted(Request) :-
    Item is Request * 31 mod 8000, Other is Request * 17 mod 8000,
    once(may(User, edit, Item)),
    once(may(User, view, Other)).

main(N) :-
    forall(fact(Fact), assertz(Fact)),
    findall(R, (between(1, N, R), granted(R)), Granted),
    length(Granted, Count),
    write(Count), nl.
