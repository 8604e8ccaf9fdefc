% Hindley-Milner type inference for a small ML, in the style of a compilers course: grammar rules for
% the lexer, the parser and the printer, logic variables for types, and exceptions for errors.

source(compose, 'fun f g x -> f (g x)').
source(twice, 'let twice f x = f (f x) in twice twice (fun n -> n + 1) 0').
source(poly, 'let id x = x in (id 1, id true) (* id is used at two types *)').
source(mono, 'fun id -> (id 1, id true)').
source(omega, 'fun x -> x x').
source(unbound, 'let y = 1 in y + zed').
source(broken, 'let x = in 3').
source(map, 'let rec map f l = match l with [] -> [] | h :: t -> f h :: map f t in map').
source(fold, 'let rec fold f acc l = match l with [] -> acc | h :: t -> fold f (f acc h) t in
              let sum = fold (fun a b -> a + b) 0 in
              let rev l = fold (fun a x -> x :: a) [] l in (sum [1; 2; 3 * 40], rev)').
source(sort, 'let rec append a b = match a with [] -> b | h :: t -> h :: append t b in
              let rec filter keep l = match l with [] -> []
                | h :: t -> if keep h then h :: filter keep t else filter keep t in
              let rec sort less l = match l with [] -> []
                | pivot :: rest -> append (sort less (filter (fun x -> less x pivot) rest))
                    (pivot :: sort less (filter (fun x -> not (less x pivot)) rest)) in sort').
source(zip, 'let rec zip a b = match a with [] -> [] | x :: xs ->
               (match b with [] -> [] | y :: ys -> (x, y) :: zip xs ys) in
             fun l -> zip l (zip [1 < 2; 3 = 4 - 1] l)').
source(church, 'let zero f x = x in let next n f x = f (n f x) in let times m n f = m (n f) in
                let two = next (next zero) in times two (times two two)').
source(blowup, 'let a x = (x, x) in let b x = a (a x) in let c x = b (b x) in
                let d x = c (c x) in fst (snd (fst (snd (fst (snd (fst (d 1)))))))').

%% Lexer

tokens(Ts) --> [C], { code_type(C, space) }, !, tokens(Ts).
tokens(Ts) --> [0'(, 0'*], !, comment, tokens(Ts).
tokens([T|Ts]) --> token(T), !, tokens(Ts).
tokens([]) --> [].

comment --> [0'*, 0')], !.
comment --> [_], comment.

token(int(N)) --> [D], { code_type(D, digit) }, !, span(digit, Ds), { number_codes(N, [D|Ds]) }.
token(T) -->
    [C], { code_type(C, csymf) }, !, span(csym, Cs),
    { atom_codes(A, [C|Cs]), ( keyword(A) -> T = A ; T = id(A) ) }.
token('->') --> [0'-, 0'>], !.
token('::') --> [0':, 0':], !.
token(T) --> [C], { char_code(T, C), memberchk(T, ['(', ')', '[', ']', ',', ;, '|', +, -, *, <, =]) }.

span(Type, [C|Cs]) --> [C], { code_type(C, Type) }, !, span(Type, Cs).
span(_, []) --> [].

keyword(let).   keyword(rec).   keyword(in).    keyword(fun).
keyword(if).    keyword(then).  keyword(else).  keyword(match).
keyword(with).  keyword(true).  keyword(false).

%% Parser

expr(E) -->
    [let], !, ( [rec] -> { E = letrec(X, F, Body) } ; { E = let(X, F, Body) } ),
    [id(X)], params(Ps), expect(=), expr(V), expect(in), expr(Body), { curry(Ps, V, F) }.
expr(F) --> [fun], !, params(Ps), expect('->'), expr(B), { curry(Ps, B, F) }.
expr(if(C, T, E)) --> [if], !, expr(C), expect(then), expr(T), expect(else), expr(E).
expr(match(E, Nil, H, T, Cons)) -->
    [match], !, expr(E), [with, '[', ']', '->'], expr(Nil), ['|', id(H), '::', id(T), '->'], expr(Cons).
expr(E) --> binary(0, E).

params([P|Ps]) --> [id(P)], !, params(Ps).
params([]) --> [].

curry([], B, B).
curry([P|Ps], B, lam(P, F)) :- curry(Ps, B, F).

infix(<, 1, left).  infix(=, 1, left).  infix('::', 2, right).
infix(+, 3, left).  infix(-, 3, left).  infix(*, 4, left).

binary(Min, E) --> operand(F), arguments(F, L), climb(Min, L, E).

climb(Min, L, E) -->
    [Op], { infix(Op, P, Side), P >= Min }, !,
    { Side == left -> Q is P + 1 ; Q = P },
    binary(Q, R), climb(Min, app(app(var(Op), L), R), E).
climb(_, E, E) --> [].

arguments(F, E) --> simple(A), !, arguments(app(F, A), E).
arguments(E, E) --> [].

operand(E) --> simple(E), !.
operand(_) --> peek(T), { throw(syntax(expression, T)) }.

simple(int(N)) --> [int(N)].
simple(bool(B)) --> [B], { B == true ; B == false }, !.
simple(var(X)) --> [id(X)].
simple(E) --> ['('], expr(A), ( [','] -> expr(B), { E = pair(A, B) } ; { E = A } ), expect(')').
simple(nil) --> ['[', ']'], !.
simple(E) --> ['['], elements(E), expect(']').

elements(app(app(var('::'), H), T)) --> expr(H), ( [;] -> elements(T) ; { T = nil } ).

expect(T) --> [T], !.
expect(T) --> peek(Found), { throw(syntax(T, Found)) }.

peek(T), [T] --> [T], !.
peek(end) --> [].

%% Inference. An environment holds Name-forall(Vars, Type).

prelude([ (+)-forall([], (int -> int -> int)), (-)-forall([], (int -> int -> int)),
          (*)-forall([], (int -> int -> int)), (<)-forall([], (int -> int -> bool)),
          (=)-forall([A], (A -> A -> bool)), '::'-forall([B], (B -> list(B) -> list(B))),
          not-forall([], (bool -> bool)),
          fst-forall([C, D], (C * D -> C)), snd-forall([E, F], (E * F -> F)) ]).

infer(int(_), _, int).
infer(bool(_), _, bool).
infer(nil, _, list(_)).
infer(var(X), Env, T) :-
    (   memberchk(X-Scheme, Env)
    ->  instantiate(Scheme, T)
    ;   throw(unbound(X))
    ).
infer(pair(A, B), Env, TA * TB) :- infer(A, Env, TA), infer(B, Env, TB).
infer(lam(X, B), Env, (TX -> TB)) :- infer(B, [X-forall([], TX)|Env], TB).
infer(app(F, A), Env, T) :- infer(F, Env, TF), infer(A, Env, TA), unify(TF, (TA -> T)).
infer(if(C, A, B), Env, T) :- check(C, Env, bool), infer(A, Env, T), check(B, Env, T).
infer(match(E, Nil, H, R, Cons), Env, T) :-
    check(E, Env, list(A)),
    infer(Nil, Env, T),
    check(Cons, [H-forall([], A), R-forall([], list(A))|Env], T).
infer(let(X, V, B), Env, T) :-
    infer(V, Env, TV), generalise(Env, TV, S), infer(B, [X-S|Env], T).
infer(letrec(X, V, B), Env, T) :-
    check(V, [X-forall([], TV)|Env], TV), generalise(Env, TV, S), infer(B, [X-S|Env], T).

check(E, Env, Wanted) :- infer(E, Env, T), unify(Wanted, T).

unify(A, B) :- var(A), !, bind(A, B).
unify(A, B) :- var(B), !, bind(B, A).
unify(A, B) :-
    A =.. [F|As], B =.. [G|Bs],
    ( F == G -> maplist(unify, As, Bs) ; throw(mismatch(A, B)) ).

bind(V, T) :- V == T, !.
bind(V, T) :- occurs(V, T), !, throw(infinite(V, T)).
bind(T, T).

occurs(V, T) :- var(T), !, V == T.
occurs(V, T) :- compound(T), arg(_, T, A), occurs(V, A), !.

generalise(Env, T, forall(Vs, T)) :-
    term_variables(T, All), term_variables(Env, Fixed),
    exclude(var_in(Fixed), All, Vs).

var_in(Vs, V) :- member(W, Vs), W == V, !.

instantiate(forall([], T), T) :- !.
instantiate(forall(Vs, T0), T) :-
    term_variables(T0, All), exclude(var_in(Vs), All, Free),
    copy_term(Free-T0, Free-T).

%% Printer

type(T, _) --> { atom(T) }, !, [T].
type('$VAR'(N), _) --> { C is 0'a + N, char_code(A, C) }, ['''', A].
type(list(T), _) --> type(T, 2), [' list'].
type(A * B, P) --> bracket(P > 1, (type(A, 2), [' * '], type(B, 2))).
type((A -> B), P) --> bracket(P > 0, (type(A, 1), [' -> '], type(B, 0))).

bracket(Test, Body) --> ( { Test } -> ['('], Body, [')'] ; Body ).

message(ok(T)) --> type(T, 0).
message(mismatch(A, B)) --> ['cannot match '], type(A, 0), [' with '], type(B, 0).
message(infinite(A, B)) --> type(A, 0), [' occurs in '], type(B, 0).
message(unbound(X)) --> [X, ' is not defined'].
message(syntax(Wanted, Found)) --> ['expected ', Wanted, ' before ', Found].

type_of(Text, ok(T)) :-
    atom_codes(Text, Codes),
    phrase(tokens(Tokens), Codes),
    phrase(expr(E), Tokens),
    prelude(Env),
    infer(E, Env, T), !.

report(Name-Line) :-
    source(Name, Text),
    catch(type_of(Text, Result), Error, Result = Error),
    numbervars(Result, 0, _),
    once(phrase(message(Result), Parts)),
    atomic_list_concat(Parts, Line).

main(N) :-
    forall(between(2, N, _), findall(R, report(R), _)),
    forall(report(Name-Line), format('~w : ~w~n', [Name, Line])).
