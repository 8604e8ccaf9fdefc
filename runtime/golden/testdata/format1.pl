colour(red).
colour(green).

:- table reachable/2.
reachable(X, Y) :- edge(X, Y).
reachable(X, Z) :- reachable(X, Y), edge(Y, Z).

edge(a, b).
edge(b, c).
edge(c, a).

small:attribute_goals(X) --> [X < 10].
