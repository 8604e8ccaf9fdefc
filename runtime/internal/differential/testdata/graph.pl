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

% Calls that are suspended inside control constructs, with terms of every kind alive in their frames.
:- table((branching/2, called/2, caught/2, stored/2, wrapped/2)).
branching(X, Y) :-
    Kept = kept(1.0e300, 1152921504606846976, [X|_]),
    edge(X, Z, Cost),
    ( Cost > 4 -> ( Y = Z ; branching(Z, Y) ) ; member(Way, [stop, on]) *-> onward(Way, Z, Y) ; fail ),
    Kept = kept(1.0e300, 1152921504606846976, [X]).
onward(stop, Y, Y).
onward(on, X, Y) :- once(member(_, [a, b])), !, branching(X, Z), ( Z = Y -> true ; fail ).

called(X, Y) :- Goal = ( edge(X, Y, _) ; call(called, X, Z), call(called(Z), Y) ), call(Goal).

caught(X, Y) :- catch(( edge(X, Y, _) ; caught(X, Z), edge(Z, Y, _) ), unthrown, fail).

:- dynamic(stored_step/2).
stored(X, Y) :- stored_step(X, Y).
stored_step(X, Y) :- stored(X, Z), findall(W, edge(Z, W, _), Ws), member(Y, Ws).
stored_step(X, Y) :- edge(X, Y, _).

boxed(X, Y) :- wrapped(at(X, _), to([Y|Open], Open, 1.0e300)).
wrapped(at(X, _), to([Y|Open], Open, 1.0e300)) :- edge(X, Y, _) ; boxed(X, Z), boxed(Z, Y).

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
