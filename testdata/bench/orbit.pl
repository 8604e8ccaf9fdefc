% Floating point: an orbit stepped by the leapfrog method, and an integral by Simpson's rule.

orbit(0, _, X, Y, _, _, X-Y) :- !.
orbit(Steps, Dt, X0, Y0, U0, V0, End) :-
    R is sqrt(X0 * X0 + Y0 * Y0),
    Pull is Dt / (R * R * R),
    U is U0 - X0 * Pull, V is V0 - Y0 * Pull,
    X is X0 + U * Dt, Y is Y0 + V * Dt,
    Left is Steps - 1,
    orbit(Left, Dt, X, Y, U, V, End).

curve(X, Y) :- Y is 4.0 / (1.0 + X * X).

simpson(From, To, Width, Area, Area) :- From + Width / 2.0 > To, !.
simpson(From, To, Width, Area0, Area) :-
    Middle is From + Width / 2.0, Next is From + Width,
    curve(From, A), curve(Middle, B), curve(Next, C),
    Area1 is Area0 + Width * (A + 4.0 * B + C) / 6.0,
    simpson(Next, To, Width, Area1, Area).

work([X, Y, Pi]) :- orbit(5000, 0.001, 1.0, 0.0, 0.0, 1.1, X-Y), simpson(0.0, 1.0, 0.0005, 0.0, Pi).

main(N) :- forall(between(2, N, _), work(_)), work(Result), format('~6f ~6f ~6f~n', Result).
