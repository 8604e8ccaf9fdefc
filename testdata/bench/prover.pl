/* A first-order theorem prover, in the style of an old textbook: operators, cuts, =.. and its own
   list predicates. Formulas go to clausal form and are refuted by model elimination with iterative
   deepening. Propositional ones are also tried by a sequent calculus and by Davis-Putnam. */

:- op(200, fy, ~).
:- op(400, xfy, &).
:- op(500, xfy, v).
:- op(600, xfy, ==>).
:- op(650, xfy, <=>).

:- dynamic(rule/3).
:- dynamic(counter/1).

problem(contra, (p ==> q) <=> (~q ==> ~p)).
problem(peirce, ((p ==> q) ==> p) ==> p).
problem(distrib, p v (q & r) <=> (p v q) & (p v r)).
problem(assoc, ((p <=> q) <=> r) <=> (p <=> (q <=> r))).
problem(cases, ((q ==> r) & (r ==> p & q) & (p ==> q v r)) ==> (p <=> q)).
problem(converse, (p ==> q) ==> (q ==> p)).
problem(pigeons, ~((a1 v a2) & (b1 v b2) & (c1 v c2) & ~(a1 & b1) & ~(a1 & c1) & ~(b1 & c1)
                   & ~(a2 & b2) & ~(a2 & c2) & ~(b2 & c2))).
problem(drinker, ex(x, drinks(x) ==> all(y, drinks(y)))).
problem(barber, ~ex(b, all(x, shaves(b,x) <=> ~shaves(x,x)))).
problem(swap, ex(x, all(y, r(x,y))) ==> all(y, ex(x, r(x,y)))).
problem(badswap, all(y, ex(x, r(x,y))) ==> ex(x, all(y, r(x,y)))).
problem(reflexive, (all(x, all(y, r(x,y) ==> r(y,x))) & all(x, ex(y, r(x,y)))
                    & all(x, all(y, all(z, r(x,y) & r(y,z) ==> r(x,z))))) ==> all(x, r(x,x))).
problem(parity, (even(0) & all(n, even(n) ==> odd(s(n))) & all(n, odd(n) ==> even(s(n))))
                ==> even(s(s(s(s(s(s(0)))))))).
problem(group, (all(x, m(e,x,x)) & all(x, m(i(x),x,e))
                & all(x, all(y, all(z, all(u, all(t, all(w,
                    m(x,y,u) & m(y,z,t) ==> (m(u,z,w) <=> m(x,t,w)))))))))
               ==> all(x, m(x,e,x))).

/* Negation normal form */

nnf(A ==> B, F) :- !, nnf(~A v B, F).
nnf(A <=> B, F) :- !, nnf((~A v B) & (~B v A), F).
nnf(A & B, A1 & B1) :- !, nnf(A, A1), nnf(B, B1).
nnf(A v B, A1 v B1) :- !, nnf(A, A1), nnf(B, B1).
nnf(all(X,A), all(X,A1)) :- !, nnf(A, A1).
nnf(ex(X,A), ex(X,A1)) :- !, nnf(A, A1).
nnf(~A, F) :- pushneg(A, B), !, nnf(B, F).
nnf(L, L).

pushneg(~A, A).
pushneg(A & B, ~A v ~B).
pushneg(A v B, ~A & ~B).
pushneg(A ==> B, A & ~B).
pushneg(A <=> B, (A v B) & (~A v ~B)).
pushneg(all(X,A), ex(X,~A)).
pushneg(ex(X,A), all(X,~A)).

/* Skolemising */

skolem(all(X,A), Vs, F) :- !, subst(X, V, A, B), skolem(B, [V|Vs], F).
skolem(ex(X,A), Vs, F) :- !, newname(sk, Name), Sk =.. [Name|Vs], subst(X, Sk, A, B), skolem(B, Vs, F).
skolem(A & B, Vs, A1 & B1) :- !, skolem(A, Vs, A1), skolem(B, Vs, B1).
skolem(A v B, Vs, A1 v B1) :- !, skolem(A, Vs, A1), skolem(B, Vs, B1).
skolem(L, _, L).

subst(_, _, T, T) :- var(T), !.
subst(Old, New, Old, New) :- !.
subst(_, _, T, T) :- atomic(T), !.
subst(Old, _, T, T) :- (T = all(Old,_) ; T = ex(Old,_)), !.
subst(Old, New, T, T1) :-
	functor(T, F, N), functor(T1, F, N),
	substargs(N, Old, New, T, T1).

substargs(0, _, _, _, _) :- !.
substargs(N, Old, New, T, T1) :-
	arg(N, T, A), arg(N, T1, B), subst(Old, New, A, B),
	M is N-1, substargs(M, Old, New, T, T1).

newname(Root, Name) :-
	retract(counter(N)), M is N+1, asserta(counter(M)),
	name(Root, Cs), name(M, Ds), conc(Cs, Ds, Es), name(Name, Es), !.

/* Clauses */

cnf(A & B, Cs) :- !, cnf(A, As), cnf(B, Bs), conc(As, Bs, Cs).
cnf(A v B, Cs) :- !, cnf(A, As), cnf(B, Bs), product(As, Bs, Cs).
cnf(L, [[L]]).

product([], _, []).
product([A|As], Bs, Cs) :- joinall(Bs, A, Cs, Rest), product(As, Bs, Rest).

joinall([], _, Cs, Cs).
joinall([B|Bs], A, Cs, Rest) :-
	join(A, B, C),
	( tautology(C), !, Cs = Cs1 ; Cs = [C|Cs1] ),
	joinall(Bs, A, Cs1, Rest).

join([], L, L).
join([X|Xs], L, M) :- among(X, L), !, join(Xs, L, M).
join([X|Xs], L, [X|M]) :- join(Xs, L, M).

tautology(C) :- mem(~A, C), among(A, C).

neg(~A, A) :- !.
neg(A, ~A).

clauses(F, Cs) :-
	retractall(counter(_)), asserta(counter(0)),
	nnf(~F, G), skolem(G, [], H), cnf(H, Cs).

/* Model elimination */

store(Cs) :-
	retractall(rule(_,_,_)),
	mem(C, Cs), del(L, C, Rest), negall(Rest, Body), len(Body, N),
	assertz(rule(L, Body, N)), fail.
store(_).

negall([], []).
negall([L|Ls], [M|Ms]) :- neg(L, M), negall(Ls, Ms).

refute(Cs, Depth) :-
	store(Cs), upto(0, 6, Depth),
	mem(C, Cs), \+ (mem(L, C), L \= ~_),
	negall(C, Gs0), copy_term(Gs0, Gs), solveall(Gs, [], Depth, _), !.

solveall([], _, D, D).
solveall([G|Gs], Path, D0, D) :- solve(G, Path, D0, D1), solveall(Gs, Path, D1, D).

solve(G, Path, _, _) :- among(G, Path), !, fail.
solve(G, Path, D, D) :- neg(G, N), mem(A, Path), unify_with_occurs_check(A, N).
solve(G, Path, D0, D) :-
	skeleton(G, H), rule(H, Body, Cost), Cost =< D0,
	unify_with_occurs_check(G, H),
	D1 is D0-Cost, solveall(Body, [G|Path], D1, D).

skeleton(~A, ~B) :- !, skeleton(A, B).
skeleton(A, B) :- functor(A, F, N), functor(B, F, N).

/* Wang's algorithm */

wang(L, R) :- del(F, L, L1), left(F, L1, R, Goals), !, call(Goals).
wang(L, R) :- del(F, R, R1), right(F, L, R1, Goals), !, call(Goals).
wang(L, R) :- mem(A, L), mem(A, R), !.

left(~A, L, R, wang(L, [A|R])).
left(A & B, L, R, wang([A,B|L], R)).
left(A v B, L, R, (wang([A|L], R), wang([B|L], R))).
left(A ==> B, L, R, (wang(L, [A|R]), wang([B|L], R))).
left(A <=> B, L, R, (wang([A,B|L], R), wang(L, [A,B|R]))).

right(~A, L, R, wang([A|L], R)).
right(A & B, L, R, (wang(L, [A|R]), wang(L, [B|R]))).
right(A v B, L, R, wang(L, [A,B|R])).
right(A ==> B, L, R, wang([A|L], [B|R])).
right(A <=> B, L, R, (wang([A|L], [B|R]), wang([B|L], [A|R]))).

/* Davis-Putnam */

sat([]) :- !.
sat(Cs) :- mem([], Cs), !, fail.
sat(Cs) :- mem([L], Cs), !, assume(Cs, L, Ds), sat(Ds).
sat(Cs) :- Cs = [[L|_]|_], (M = L ; neg(L, M)), assume(Cs, M, Ds), sat(Ds), !.

assume([], _, []).
assume([C|Cs], L, Ds) :- mem(L, C), !, assume(Cs, L, Ds).
assume([C|Cs], L, [D|Ds]) :- neg(L, N), del(N, C, D), !, assume(Cs, L, Ds).
assume([C|Cs], L, [C|Ds]) :- assume(Cs, L, Ds).

propositional(F) :- F =.. [Op|Args], Op \== all, Op \== ex, \+ (mem(A, Args), \+ propositional(A)),
	(Args = [] ; mem(Op, [~, &, v, ==>, <=>])), !.

verdict(F, V) :- propositional(F), !, clauses(F, Cs),
	( wang([], [F]) -> \+ sat(Cs), V = valid ; sat(Cs), V = invalid ).
verdict(F, depth(D)) :- clauses(F, Cs), refute(Cs, D), !.
verdict(_, unknown).

/* Utilities */

conc([], L, L).
conc([X|L1], L2, [X|L3]) :- conc(L1, L2, L3).
mem(X, [X|_]).
mem(X, [_|T]) :- mem(X, T).
among(X, [Y|T]) :- (X == Y, ! ; among(X, T)).
del(X, [X|T], T).
del(X, [Y|T], [Y|T1]) :- del(X, T, T1).
len([], 0).
len([_|T], N) :- len(T, M), N is M+1.
upto(L, H, L) :- L =< H.
upto(L, H, X) :- L < H, M is L+1, upto(M, H, X).

verdicts(Vs) :- findall(Name-V, (problem(Name, F), verdict(F, V)), Vs).

main(N) :- upto(2, N, _), verdicts(_), fail.
main(_) :- verdicts(Vs), mem(V, Vs), write(V), nl, fail.
main(_).
