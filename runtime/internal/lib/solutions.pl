% All solutions

:- meta_predicate findall(?, 0, ?), findall(?, 0, ?, ?), bagof(?, ^, ?), setof(?, ^, ?).

%! findall(?Template, :Goal, ?List)
%  List has a copy of Template for each solution of Goal, in order.
%  ISO 8.10.1.
findall(Template, Goal, List) :-
    '$findall_open'(List),
    ( call(Goal), '$bag_add'(Template), fail ; '$bag_close'(List, []) ).

%! findall(?Template, :Goal, ?List, ?Tail)
%  As findall/3, with a list that ends in Tail.
findall(Template, Goal, List, Tail) :-
    '$findall_open'(_),
    ( call(Goal), '$bag_add'(Template), fail ; '$bag_close'(List, Tail) ).

%! bagof(?Template, :Goal, ?List)
%  As findall/3, but once for each binding of the variables of Goal that are neither in Template
%  nor marked by Var^Goal. Fails if Goal has no solution.
%  ISO 8.10.2.
bagof(Template, Goal, List) :-
    '$bag_goal'(Template, Goal, List, Plain, Witness),
    '$bags'(Witness, Template, Plain, List).

%! setof(?Template, :Goal, ?Set)
%  As bagof/3, with each list sorted and without duplicates.
%  ISO 8.10.3.
setof(Template, Goal, Set) :-
    '$bag_goal'(Template, Goal, Set, Plain, Witness),
    '$bags'(Witness, Template, Plain, List),
    sort(List, Set).

'$bags'(Witness, Template, Goal, List) :-
    (   Witness == v
    ->  findall(Template, Goal, [First|Rest]),
        List = [First|Rest]
    ;   findall(Witness-Template, Goal, Pairs),
        '$share_witnesses'(Pairs),
        keysort(Pairs, Sorted),
        '$each_bag'(Sorted, Witness, List)
    ).

'$each_bag'([Key-First|Pairs], Witness, List) :-
    '$same_key'(Pairs, Key, Rest, Later),
    (   Later == []
    ->  Witness-List = Key-[First|Rest]
    ;   ( Witness-List = Key-[First|Rest] ; '$each_bag'(Later, Witness, List) )
    ).

'$same_key'([], _, [], []).
'$same_key'([Pair|Pairs], Key, Values, Later) :-
    Pair = Other-Value,
    (   Other == Key
    ->  Values = [Value|More],
        '$same_key'(Pairs, Key, More, Later)
    ;   Values = [],
        Later = [Pair|Pairs]
    ).
