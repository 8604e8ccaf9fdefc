% A STRIPS planner in the style of a modern SWI-Prolog user: it grounds the actions into the
% database, runs A* over ordered sets, checks each plan, and then packs it into parallel steps.

:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(heaps)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module(library(yall)).

:- dynamic operator/5, object/2.
:- discontiguous action/6, task/4.

		 /* Blocks */

action(blocks, move(B, From, To), 1,
       [clear(B), clear(To), on(B, From)], [on(B, To), clear(From)], [on(B, From), clear(To)]) :-
    distinct_objects(block, [B, From, To]).
action(blocks, unstack(B, From), 1,
       [clear(B), on(B, From)], [on(B, floor), clear(From)], [on(B, From)]) :-
    distinct_objects(block, [B, From]).
action(blocks, stack(B, To), 1,
       [clear(B), clear(To), on(B, floor)], [on(B, To)], [on(B, floor), clear(To)]) :-
    distinct_objects(block, [B, To]).

task(blocks, [block-[a, b, c, d, e]], Start, Goal) :-
    towers([[c, a, e], [b, d]], Start),
    towers([[a, b, c, d, e]], Goal).

towers(Towers, Facts) :-
    maplist([[Top|Below], [clear(Top)|Ons]]>>(append(Below, [floor], Supports),
                                              maplist([X, Y, on(X, Y)]>>true, [Top|Below], Supports, Ons)),
            Towers, Nested),
    append(Nested, Facts).

		 /* Deliveries */

road(depot, mill, 2).
road(mill, harbour, 3).
road(depot, market, 4).
road(market, harbour, 2).

action(delivery, drive(V, A, B), Km, [at(V, A)], [at(V, B)], [at(V, A)]) :-
    object(van, V),
    (   road(A, B, Km)
    ;   road(B, A, Km)
    ).
action(delivery, load(P, V, L), 1, [at(V, L), at(P, L), empty(V)], [in(P, V)], [at(P, L), empty(V)]) :-
    maplist(object, [parcel, van, place], [P, V, L]).
action(delivery, unload(P, V, L), 1, [at(V, L), in(P, V)], [at(P, L), empty(V)], [in(P, V)]) :-
    maplist(object, [parcel, van, place], [P, V, L]).

task(delivery, [van-[red, blue], parcel-[flour, fish], place-Places],
     [at(red, depot), at(blue, market), empty(red), empty(blue), at(flour, mill), at(fish, harbour)],
     [at(flour, depot), at(fish, market)]) :-
    setof(P, Q^Km^(road(P, Q, Km) ; road(Q, P, Km)), Places).

		 /* Crossing a bridge by torchlight */

minutes(ann, 1).
minutes(bob, 2).
minutes(cy, 5).
minutes(di, 8).
minutes(ed, 12).

action(bridge, cross(Party, To), Time, Before, After, Before) :-
    select(From, [near, far], [To]),
    (   object(walker, A), Party = [A]
    ;   object(walker, A), object(walker, B), A @< B, Party = [A, B]
    ),
    maplist(minutes, Party, Times),
    max_list(Times, Time),
    maplist({From}/[W, at(W, From)]>>true, [torch|Party], Before),
    maplist({To}/[U, at(U, To)]>>true, [torch|Party], After).

task(bridge, [walker-Walkers], Start, Goal) :-
    findall(W, minutes(W, _), Walkers),
    findall(at(W, near), member(W, [torch|Walkers]), Start),
    findall(at(W, far), member(W, Walkers), Goal).

		 /* Grounding */

distinct_objects(Type, Objects) :-
    maplist(object(Type), Objects),
    sort(Objects, Set),
    same_length(Objects, Set).

ground_domain(Domain, Objects) :-
    retractall(object(_, _)),
    retractall(operator(_, _, _, _, _)),
    forall(( member(Type-Names, Objects), member(Name, Names) ),
           assertz(object(Type, Name))),
    forall(action(Domain, Action, Cost, Pre0, Add0, Del0),
           ( maplist(list_to_ord_set, [Pre0, Add0, Del0], [Pre, Add, Del]),
             assertz(operator(Action, Cost, Pre, Add, Del))
           )).

apply_action(Action, Cost, State0, State) :-
    operator(Action, Cost, Pre, Add, Del),
    ord_subset(Pre, State0),
    ord_subtract(State0, Del, State1),
    ord_union(State1, Add, State).

		 /* Search */

plan(Start, Goal, Plan, Cost) :-
    list_to_heap([(0-Start)-node(Start, 0, [])], Open),
    list_to_assoc([Start-0], Best),
    astar(Open, Best, Goal, Reversed, Cost),
    reverse(Reversed, Plan).

astar(Open0, Best0, Goal, Plan, Cost) :-
    get_from_heap(Open0, _, node(State, G, Path), Open1),
    (   ord_subset(Goal, State)
    ->  Plan = Path,
        Cost = G
    ;   get_assoc(State, Best0, Known),
        Known < G
    ->  astar(Open1, Best0, Goal, Plan, Cost)
    ;   findall(node(Next, G1, [Action|Path]),
                ( apply_action(Action, Step, State, Next), G1 is G + Step ),
                Children),
        foldl(enqueue(Goal), Children, Open1-Best0, Open-Best),
        astar(Open, Best, Goal, Plan, Cost)
    ).

% The state is part of the priority, so that ties do not depend on how the heap is built.
enqueue(Goal, Node, Open0-Best0, Open-Best) :-
    Node = node(State, G, _),
    (   get_assoc(State, Best0, Known),
        Known =< G
    ->  Open-Best = Open0-Best0
    ;   include({State}/[Fact]>>(\+ ord_memberchk(Fact, State)), Goal, Missing),
        length(Missing, Count),
        F is G + Count // 2,
        put_assoc(State, Best0, G, Best),
        add_to_heap(Open0, F-State, Node, Open)
    ).

		 /* Checking and scheduling */

valid(Plan, Start, Goal) :-
    foldl([A, S0, S]>>once(apply_action(A, _, S0, S)), Plan, Start, End),
    forall(member(Fact, Goal), memberchk(Fact, End)).

touches(Action, Facts) :-
    operator(Action, _, Pre, Add, Del),
    ord_union([Pre, Add, Del], Facts).

schedule(Plan, Steps) :-
    empty_assoc(Free),
    foldl(earliest, Plan, Timed, Free, _),
    keysort(Timed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_values(Groups, Steps).

earliest(Action, Time-Action, Busy0, Busy) :-
    touches(Action, Facts),
    convlist({Busy0}/[F, T]>>get_assoc(F, Busy0, T), Facts, Times),
    max_list([0|Times], Last),
    succ(Last, Time),
    foldl({Time}/[K, B0, B]>>put_assoc(K, B0, Time, B), Facts, Busy0, Busy).

by_use(Order, N1-C1, N2-C2) :-
    compare(Order, C2-N1, C1-N2).

summary(summary(Domain, Cost, Length, Span, Uses)) :-
    task(Domain, Objects, Start0, Goal0),
    ground_domain(Domain, Objects),
    sort(Start0, Start),
    sort(Goal0, Goal),
    plan(Start, Goal, Plan, Cost),
    valid(Plan, Start, Goal),
    schedule(Plan, Steps),
    length(Plan, Length),
    length(Steps, Span),
    maplist([A, Name]>>functor(A, Name, _), Plan, Names),
    msort(Names, Sorted),
    clumped(Sorted, Counts),
    predsort(by_use, Counts, Uses).

main(N) :-
    forall(between(2, N, _), findall(S, summary(S), _)),
    forall(summary(summary(Domain, Cost, Length, Span, Uses)),
           format("~w: cost ~d, ~d actions in ~d steps, ~w~n", [Domain, Cost, Length, Span, Uses])).
