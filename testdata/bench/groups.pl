% All solutions: findall, bagof and setof over the throws of three dice, with a catch for each.

throw_of(A, B, C) :- between(1, 6, A), between(1, 6, B), between(1, 6, C).

total(Total, Dice) :- throw_of(A, B, C), Total is A + B + C, msort([A, B, C], Dice).

score([X, X, X], _) :- !, throw(triple(X)).
score([X, X, _], X) :- !.
score([_, X, X], X) :- !.
score(_, 0).

work([Likeliest, Hands, Sum]) :-
    setof(Ways-Total, Throws^(bagof(Dice, total(Total, Dice), Throws), length(Throws, Ways)), Ranked),
    last(Ranked, Likeliest),
    setof(Dice, Total^total(Total, Dice), Distinct),
    length(Distinct, Hands),
    findall(Score, (total(_, Dice), catch(score(Dice, Score), triple(X), Score is 10 * X)), Scores),
    sum_list(Scores, Sum).

main(N) :- forall(between(2, N, _), work(_)), work(Result), write(Result), nl.
