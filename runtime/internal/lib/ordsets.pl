% Ordered sets
% An ordered set is a list as sort/2 gives it: in the standard order, without duplicates.

%! is_ordset(@Term)
%  Term is an ordered set.
is_ordset(Term) :- is_list(Term), sort(Term, Sorted), Term == Sorted.

%! list_to_ord_set(+List, -Set)
%  Set is the ordered set of the elements of List.
list_to_ord_set(List, Set) :- sort(List, Set).

%! ord_empty(?Set)
%  Set is empty.
ord_empty([]).

%! ord_seteq(+Set1, +Set2)
%  The sets have identical elements.
ord_seteq(Xs, Ys) :- Xs == Ys.

%! ord_memberchk(@Element, +Set)
%  Element is identical to a member of Set.
ord_memberchk(X, [Y|Ys]) :- ( X @> Y -> ord_memberchk(X, Ys) ; X == Y ).

%! ord_add_element(+Set, +Element, -Larger)
%  Larger is Set with Element.
ord_add_element([], X, [X]).
ord_add_element([Y|Ys], X, Set) :-
    (   Y @< X -> Set = [Y|Rest], ord_add_element(Ys, X, Rest)
    ;   Y == X -> Set = [Y|Ys]
    ;   Set = [X,Y|Ys]
    ).

%! ord_del_element(+Set, +Element, -Smaller)
%  Smaller is Set without Element.
ord_del_element([], _, []).
ord_del_element([Y|Ys], X, Set) :-
    (   Y @< X -> Set = [Y|Rest], ord_del_element(Ys, X, Rest)
    ;   Y == X -> Set = Ys
    ;   Set = [Y|Ys]
    ).

%! ord_selectchk(+Element, ?Set, ?Rest)
%  Set is Rest with Element, which is not in Rest.
ord_selectchk(X, Set, Rest) :-
    (   is_list(Set) -> ord_memberchk(X, Set), ord_del_element(Set, X, Rest)
    ;   must_be(list, Rest), \+ ord_memberchk(X, Rest), ord_add_element(Rest, X, Set)
    ).

%! ord_subset(+Subset, +Set)
%  Every element of Subset is in Set.
ord_subset([], _).
ord_subset([X|Xs], [Y|Ys]) :- ( X == Y -> ord_subset(Xs, Ys) ; X @> Y, ord_subset([X|Xs], Ys) ).

%! ord_intersect(+Set1, +Set2)
%  The sets have an element in common.
ord_intersect([X|Xs], [Y|Ys]) :-
    (   X @< Y -> ord_intersect(Xs, [Y|Ys])
    ;   X == Y -> true
    ;   ord_intersect([X|Xs], Ys)
    ).

%! ord_disjoint(+Set1, +Set2)
%  The sets have no element in common.
ord_disjoint(Xs, Ys) :- \+ ord_intersect(Xs, Ys).

%! ord_intersection(+Sets, -Common)
%  Common is the elements that are in every one of Sets. Fails on [].
ord_intersection(Sets, Common) :-
    must_be(list, Sets), Sets = [Set|Others], foldl(ord_intersection, Others, Set, Common).

%! ord_intersection(+Set1, +Set2, -Common)
%! ord_intersect(+Set1, +Set2, -Common)
%! ord_intersection(+Set1, +Set2, -Common, -OnlyIn2)
%  Common is the elements that are in both sets. OnlyIn2 is the rest of Set2.
ord_intersection([], _, []).
ord_intersection([X|Xs], Ys, Common) :- ord_common(Ys, X, Xs, Common).
ord_intersect(Xs, Ys, Common) :- ord_intersection(Xs, Ys, Common).
ord_intersection(Xs, Ys, Common, Only) :- ord_intersection(Xs, Ys, Common), ord_subtract(Ys, Xs, Only).

ord_common([], _, _, []).
ord_common([Y|Ys], X, Xs, Common) :-
    (   Y @< X -> ord_common(Ys, X, Xs, Common)
    ;   Y == X -> Common = [X|Rest], ord_intersection(Xs, Ys, Rest)
    ;   ord_common(Xs, Y, Ys, Common)
    ).

%! ord_union(+Sets, -Union)
%  Union is the elements that are in any of Sets.
ord_union(Sets, Union) :- append(Sets, All), !, sort(All, Union).

%! ord_union(+Set1, +Set2, -Union)
%! ord_union(+Set1, +Set2, -Union, -OnlyIn2)
%  Union is the elements that are in either set. OnlyIn2 is those that are not in Set1.
ord_union([], Ys, Ys).
ord_union([X|Xs], Ys, Union) :- ord_merge(Ys, X, Xs, Union).
ord_union(Xs, Ys, Union, Only) :- ord_union(Xs, Ys, Union), ord_subtract(Ys, Xs, Only).

ord_merge([], X, Xs, [X|Xs]).
ord_merge([Y|Ys], X, Xs, Union) :-
    (   Y @< X -> Union = [Y|Rest], ord_merge(Ys, X, Xs, Rest)
    ;   Y == X -> Union = [X|Rest], ord_union(Xs, Ys, Rest)
    ;   Union = [X|Rest], ord_merge(Xs, Y, Ys, Rest)
    ).

%! ord_subtract(+Set, +Unwanted, -Rest)
%  Rest is the elements of Set that are not in Unwanted.
ord_subtract([], _, []).
ord_subtract([X|Xs], Ys, Rest) :- ord_without(Ys, X, Xs, Rest).

ord_without([], X, Xs, [X|Xs]).
ord_without([Y|Ys], X, Xs, Rest) :-
    (   Y @< X -> ord_without(Ys, X, Xs, Rest)
    ;   Y == X -> ord_subtract(Xs, Ys, Rest)
    ;   Rest = [X|Rest1], ord_subtract(Xs, [Y|Ys], Rest1)
    ).

%! ord_symdiff(+Set1, +Set2, -Difference)
%  Difference is the elements that are in exactly one of the sets.
ord_symdiff(Xs, Ys, Difference) :-
    ord_subtract(Xs, Ys, Left), ord_subtract(Ys, Xs, Right), ord_union(Left, Right, Difference).
