% Meta-interpretation: proof trees for Peano arithmetic by clause/2, measured through call/N.

:- dynamic(sum/3).
:- dynamic(product/3).
:- dynamic(factorial/2).

sum(z, N, N).
sum(s(M), N, s(S)) :- sum(M, N, S).

product(z, _, z).
product(s(M), N, P) :- product(M, N, Q), sum(N, Q, P).

factorial(z, s(z)).
factorial(s(N), F) :- factorial(N, G), product(s(N), G, F).

proof(true, Proofs, Proofs) :- !.
proof((A, B), Proofs0, Proofs) :- !, proof(A, Proofs0, Proofs1), proof(B, Proofs1, Proofs).
proof(Goal, [because(Name, Premises)|Proofs], Proofs) :-
    clause(Goal, Body),
    functor(Goal, Name, _),
    proof(Body, Premises, []).

visit([], _, State, State).
visit([because(Name, Premises)|Proofs], Step, State0, State) :-
    call(Step, Name, State0, State1),
    visit(Premises, Step, State1, State2),
    visit(Proofs, Step, State2, State).

tally(Wanted, Name, N0, N) :- ( Name == Wanted -> N is N0 + 1 ; N = N0 ).

work(Sums-Products) :-
    proof(factorial(s(s(s(s(s(s(z)))))), _), Proofs, []),
    visit(Proofs, tally(sum), 0, Sums),
    visit(Proofs, tally(product), 0, Products).

main(N) :- forall(between(2, N, _), work(_)), work(Result), write(Result), nl.
