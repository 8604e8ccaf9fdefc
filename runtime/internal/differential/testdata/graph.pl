% Tabled ways to ask about a graph.

:- dynamic(edge/3).
:- table((left/2, right/2, double/2, odd/2, even/2, mutual/2, unreachable/2)).
:- table((left_cost(_, _, min), right_cost(_, _, min), double_cost(_, _, min), joined_cost(_, _, lattice(least/3)))).

left(X, Y) :- left(X, Z), edge(Z, Y, _).
left(X, Y) :- edge(X, Y, _).

right(X, Y) :- edge(X, Y, _).
right(X, Y) :- edge(X, Z, _), right(Z, Y).

double(X, Y) :- double(X, Z), double(Z, Y).
double(X, Y) :- edge(X, Y, _).

mutual(X, Y) :- odd(X, Y) ; even(X, Y).
odd(X, Y) :- ( edge(X, Y, _) ; even(X, Z), edge(Z, Y, _) ).
even(X, Y) :- edge(X, Z, _), odd(Z, Y).

unreachable(X, Y) :- node(X), node(Y), \+ right(X, Y).

left_cost(X, Y, Cost) :- left_cost(X, Z, A), edge(Z, Y, B), Cost is A + B.
left_cost(X, Y, Cost) :- edge(X, Y, Cost).

right_cost(X, Y, Cost) :- edge(X, Z, A), right_cost(Z, Y, B), Cost is A + B.
right_cost(X, Y, Cost) :- edge(X, Y, Cost).

double_cost(X, Y, Cost) :- edge(X, Y, Cost).
double_cost(X, Y, Cost) :- double_cost(X, Z, A), double_cost(Z, Y, B), Cost is A + B.

joined_cost(X, Y, Cost) :- edge(X, Y, Cost).
joined_cost(X, Y, Cost) :- joined_cost(X, Z, A), right_cost(Z, Y, B), Cost is A + B.

least(A, B, Least) :- Least is min(A, B).

% Evaluations that end early, and must leave no table half filled.
:- table(thrower/3).
thrower(_, X, Y) :- edge(X, Y, _).
thrower(Stop, X, Y) :- edge(X, Z, _), thrower(Stop, Z, Y), double(X, _), ( Y == Stop, armed -> throw(stop) ; true ).
armed :- nb_getval(armed, true).

after_throw(X, Y) :-
    nb_setval(armed, true),
    catch(( thrower(1, X, Y), fail ; true ), stop, true),
    nb_setval(armed, false),
    thrower(1, X, Y).

after_cut(X, Y) :- \+ \+ ignore(right(X, Y)), right(X, Y).
