% Coroutining
% A goal that waits on a variable runs as soon as the unification that binds the variable is complete.

% The machine calls this with Attributes-Value for each attributed variable that it has bound.
'$wake'([]).
'$wake'([Attributes-Value|Bindings]) :- wake_attributes(Attributes, Value), '$wake'(Bindings).

wake_attributes([], _).
wake_attributes(att(Module, Attribute, Rest), Value) :-
    (   Module == dif -> dif_wake(Attribute, Value)
    ;   Module == freeze -> freeze_wake(Attribute, Value)
    ;   Module == when -> reverse(Attribute, Waits), when_wake(Waits)
    ;   call(Module:attr_unify_hook(Attribute, Value))
    ),
    wake_attributes(Rest, Value).

%! copy_term(+Term, -Copy, -Goals)
%  Copy is Term without attributes, and Goals would put its constraints back: each once, in the order of
%  term_attvars/2. A module describes its attribute with attribute_goals(Var)//, or else gets put_attr/3.
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    (   Variables == [] -> copy_term_nat(Term, Copy), Goals = []
    ;   findall(Plain, ( pending_goals(Variables, Found), copy_term_nat(Term-Found, Plain) ), [Copy-Goals])
    ).

% Marks the constraints that it has listed, so the caller must backtrack over it.
pending_goals(Variables, Goals) :- foldl(variable_goals, Variables, Goals, []), !.

variable_goals(Var, Goals, Tail) :- ( get_attrs(Var, Chain) -> chain_goals(Chain, Var, Goals, Tail) ; Goals = Tail ).

chain_goals([], _, Goals, Goals).
chain_goals(att(Module, _, Rest), Var, Goals, Tail) :-
    (   get_attr(Var, Module, Value) -> module_goals(Module, Var, Value, Goals, Later) ; Goals = Later ),
    chain_goals(Rest, Var, Later, Tail).

module_goals(Module, Var, Value, Goals, Tail) :-
    (   Module == dif -> reverse(Value, Difs), foldl(dif_goal, Difs, Goals, Tail)
    ;   Module == freeze -> freeze_goals(Value, Var, Goals, Tail)
    ;   Module == when -> reverse(Value, Waits), foldl(when_goal, Waits, Goals, Tail)
    ;   '$has_hook'(Module, attribute_goals(_, _, _)), call(Module:attribute_goals(Var, Goals, Tail)) -> true
    ;   Goals = [put_attr(Var, Module, Value)|Tail]
    ).

%! frozen(@Term, -Goal)
%  Goal is the conjunction of the constraints on the variables of Term, or true.
frozen(Term, Goal) :-
    term_attvars(Term, Variables),
    maplist(get_attrs, Variables, Chains),
    term_variables(Variables-Chains, All),
    copy_term(All, Copies, Goals),
    maplist(restore_variable, Copies, All),
    (   Goals = [First|Rest] -> conjoin_goals(Rest, First, Goal) ; Goal = true ).

% A copy that is bound was the mark of a constraint, which must stay pending.
restore_variable(Copy, Var) :- ( var(Copy) -> Copy = Var ; true ).

conjoin_goals([], Goal, Goal).
conjoin_goals([Next|Rest], Goal, (Goal, Later)) :- conjoin_goals(Rest, Next, Later).

%! call_residue_vars(:Goal, -Variables)
%  Calls Goal, and lists the variables that it put attributes on and that still have some.
:- meta_predicate(call_residue_vars(0, ?)).
call_residue_vars(Goal, Variables) :-
    '$swap_residue_log'(Outer, [start]),
    call(Goal),
    '$swap_residue_log'(Log, []),
    (   Outer == [] -> true ; append(Log, Outer, Both), '$swap_residue_log'(_, Both) ),
    reverse(Log, InOrder),
    include(attvar, InOrder, Attributed),
    term_variables(Attributed, Variables).

% The attributes dif and when are lists, latest first, of terms whose first argument is bound once they are spent.
suspend_on(Module, Suspension, Var) :-
    (   get_attr(Var, Module, Old) -> drop_spent(Old, Live) ; Live = [] ),
    put_attr(Var, Module, [Suspension|Live]).

drop_spent(Suspensions, Live) :-
    (   Suspensions = [First|Rest], arg(1, First, Spent), nonvar(Spent) -> drop_spent(Rest, Live) ; Live = Suspensions ).

% Lets the variables of Term become plain again if nothing waits on them.
release_variables(Module, Term) :- term_variables(Term, Variables), maplist(release_variable(Module), Variables).

release_variable(Module, Var) :-
    (   get_attr(Var, Module, Old)
    ->  drop_spent(Old, Live), ( Live == [] -> del_attr(Var, Module) ; put_attr(Var, Module, Live) )
    ;   true
    ).

% Only the variables that a unifier binds, or binds to, can settle it.
suspend_on_unifier([], _, _).
suspend_on_unifier([Var = Value|Equations], Module, Suspension) :-
    suspend_on(Module, Suspension, Var),
    (   var(Value) -> suspend_on(Module, Suspension, Value) ; true ),
    suspend_on_unifier(Equations, Module, Suspension).

%! freeze(?Var, :Goal)
%  Calls Goal once Var is bound.
:- meta_predicate(freeze(?, 0)).
freeze(Var, Goal) :- ( nonvar(Var) -> call(Goal) ; freeze_wake(goal(Goal), Var) ).

% The attribute is goal(Goal) or both(Earlier, Later).
freeze_wake(Frozen, Value) :-
    (   nonvar(Value) -> thaw(Frozen)
    ;   get_attr(Value, freeze, Earlier) -> put_attr(Value, freeze, both(Earlier, Frozen))
    ;   put_attr(Value, freeze, Frozen)
    ).

thaw(goal(Goal)) :- call(Goal).
thaw(both(Earlier, Later)) :- thaw(Earlier), thaw(Later).

freeze_goals(goal(Goal), Var, [freeze(Var, Goal)|Tail], Tail).
freeze_goals(both(Earlier, Later), Var, Goals, Tail) :-
    freeze_goals(Earlier, Var, Goals, Rest), freeze_goals(Later, Var, Rest, Tail).

%! dif(?A, ?B)
%  A and B are different: fails when they become identical, now or later.
dif(A, B) :-
    (   unifiable(A, B, Equations)
    ->  Equations \== [], suspend_on_unifier(Equations, dif, dif(_, Equations, A, B))
    ;   true
    ).

% dif(Spent, Equations, A, B) is broken when all its Equations hold. A binding looks only at the first
% that does not, so that binding two long lists element by element takes linear time.
dif_wake(Difs, Value) :-
    dif_check_each(Difs, Live, Others),
    (   var(Value), Live \== Others
    ->  ( get_attr(Value, dif, Old) -> Others = Old ; Others = [] ), put_attr(Value, dif, Live)
    ;   true
    ).

dif_check_each([], Live, Live).
dif_check_each([Dif|Difs], Live, Tail) :-
    Dif = dif(Spent, Equations, _, _),
    (   var(Spent) -> dif_check(Equations, Dif) ; true ),
    (   var(Spent) -> Live = [Dif|Rest] ; Live = Rest ),
    dif_check_each(Difs, Rest, Tail).

dif_check([X = Y|Rest], Dif) :-
    (   X == Y -> dif_check(Rest, Dif)
    ;   ( var(X) ; var(Y) ) -> setarg(2, Dif, [X = Y|Rest])
    ;   unifiable(X, Y, Inner) -> append(Inner, Rest, Equations), setarg(2, Dif, Equations), suspend_on_unifier(Inner, dif, Dif)
    ;   arg(1, Dif, spent), release_variables(dif, [X = Y|Rest])
    ).

dif_goal(dif(Spent, _, A, B), Goals, Tail) :-
    (   var(Spent), unifiable(A, B, Equations)
    ->  (   nonvar(A), nonvar(B), Equations = [X = Y] -> Goals = [dif(X, Y)|Tail] ; Goals = [dif(A, B)|Tail] )
    ;   Goals = Tail
    ),
    Spent = spent.

%! when(+Condition, :Goal)
%  Calls Goal once Condition holds: nonvar(X), ground(X), ?=(X, Y), or several of those joined by , and ;.
:- meta_predicate(when(?, 0)).
when(Condition, Goal) :-
    (   when_condition(Condition) -> when_await(Condition, run, when(_, Condition, Goal))
    ;   domain_error(when_condition, Condition)
    ).

when_condition(Condition) :-
    (   var(Condition) -> instantiation_error(Condition)
    ;   ( Condition = (A, B) ; Condition = (A ; B) ) -> when_condition(A), when_condition(B)
    ;   memberchk(Condition, [nonvar(_), ground(_), ?=(_, _)])
    ).

% when_await(Condition, Next, When) goes on with Next once Condition holds.
when_await(nonvar(X), Next, When) :-
    (   nonvar(X) -> when_next(Next, When) ; suspend_on(when, wait(_, nonvar(X), Next, When), X) ).
when_await(ground(X), Next, When) :- term_variables(X, Variables), when_await(all_ground(Variables), Next, When).
when_await(all_ground(Terms), Next, When) :-
    (   Terms = [X|Rest]
    ->  (   var(X) -> suspend_on(when, wait(_, all_ground(Terms), Next, When), X)
        ;   term_variables(X, Inner), append(Inner, Rest, Left), when_await(all_ground(Left), Next, When)
        )
    ;   when_next(Next, When)
    ).
when_await(?=(X, Y), Next, When) :-
    (   unifiable(X, Y, Equations), Equations \== []
    ->  suspend_on_unifier(Equations, when, wait(_, ?=(X, Y), Next, When))
    ;   when_next(Next, When)
    ).
when_await((A, B), Next, When) :- when_await(A, then(B, Next), When).
when_await((A ; B), Next, When) :-
    when_await(A, first(Taken, Next), When),
    (   var(Taken) -> when_await(B, first(Taken, Next), When) ; true ).

when_next(run, when(spent, _, Goal)) :- call(Goal).
when_next(then(Condition, Next), When) :- when_await(Condition, Next, When).
when_next(first(Taken, Next), When) :- ( var(Taken) -> Taken = taken, when_next(Next, When) ; true ).

when_wake([]).
when_wake([wait(Spent, Condition, Next, When)|Waits]) :-
    (   var(Spent), When = when(Run, _, _), var(Run) -> Spent = spent, when_await(Condition, Next, When) ; true ),
    when_wake(Waits).

when_goal(wait(_, _, _, when(Spent, Condition, Goal)), Goals, Tail) :-
    (   var(Spent) -> Spent = spent, Goals = [when(Condition, Goal)|Tail] ; Goals = Tail ).
