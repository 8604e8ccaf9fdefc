% Association lists
% An assoc maps keys to values in an AVL tree, so that a look-up or a change takes logarithmic time.

% A tree is t, or t(Key, Value, Balance, Left, Right). Balance is < when Left is
% the deeper side, > when Right is, and - when they are level.

%! empty_assoc(?Assoc)
%  Assoc has no keys.
empty_assoc(t).

%! is_assoc(@Term)
%  Term is a balanced tree with its keys in order.
is_assoc(Term) :- avl_height(Term, _), avl_pairs(Term, Pairs, []), pairs_keys(Pairs, Keys), is_ordset(Keys).

avl_height(Tree, Height) :-
    nonvar(Tree),
    (   Tree == t -> Height = 0
    ;   Tree = t(_, _, Balance, L, R),
        avl_height(L, HL), avl_height(R, HR),
        abs(HL-HR) =< 1,
        avl_balance(HL, HR, Actual, Height),
        Balance == Actual
    ).

avl_balance(HL, HR, Balance, Height) :-
    (   HL > HR -> Balance = (<) ; HL < HR -> Balance = (>) ; Balance = (-) ),
    Height is max(HL, HR)+1.

must_be_assoc(Term) :-
    (   var(Term) -> instantiation_error(Term)
    ;   Term = t(_, _, _, _, _) -> true
    ;   Term == t -> true
    ;   type_error(assoc, Term)
    ).

%! get_assoc(+Key, +Assoc, -Value)
%  Assoc maps Key to Value.
get_assoc(Key, Assoc, Value) :- must_be_assoc(Assoc), avl_get(Assoc, Key, Value).

avl_get(t(K, V, _, L, R), Key, Value) :-
    (   Key @< K -> avl_get(L, Key, Value)
    ;   Key == K -> Value = V
    ;   avl_get(R, Key, Value)
    ).

%! get_assoc(+Key, +Assoc0, ?Old, -Assoc, ?New)
%  Assoc0 maps Key to Old, and Assoc is the same but for mapping it to New.
get_assoc(Key, Assoc0, Old, Assoc, New) :- get_assoc(Key, Assoc0, Old), put_assoc(Key, Assoc0, New, Assoc).

%! gen_assoc(?Key, +Assoc, ?Value)
%  Enumerates the keys of Assoc in order, with their values.
gen_assoc(Key, Assoc, Value) :-
    must_be_assoc(Assoc),
    (   ground(Key) -> avl_get(Assoc, Key, Value) ; avl_member(Assoc, Key, Value) ).

avl_member(t(K, V, _, L, R), Key, Value) :-
    (   avl_member(L, Key, Value) ; Key = K, Value = V ; avl_member(R, Key, Value) ).

%! put_assoc(+Key, +Assoc0, +Value, -Assoc)
%  Assoc is Assoc0 with Key mapped to Value.
put_assoc(Key, Assoc0, Value, Assoc) :- must_be_assoc(Assoc0), avl_put(Assoc0, Key, Value, Assoc, _).

avl_put(t, Key, Value, t(Key, Value, -, t, t), grew).
avl_put(t(K, V, B, L, R), Key, Value, Tree, Change) :-
    (   Key @< K
    ->  avl_put(L, Key, Value, L1, Below),
        (   Below == same -> Tree = t(K, V, B, L1, R), Change = same
        ;   avl_tip_left(B, K, V, L1, R, Tree), avl_growth(B, Change)
        )
    ;   Key == K -> Tree = t(K, Value, B, L, R), Change = same
    ;   avl_put(R, Key, Value, R1, Below),
        (   Below == same -> Tree = t(K, V, B, L, R1), Change = same
        ;   avl_tip_right(B, K, V, L, R1, Tree), avl_growth(B, Change)
        )
    ).

avl_growth(Before, Change) :- ( Before == (-) -> Change = grew ; Change = same ).

% Rebuilds a node whose left side has gained a level on its right, rotating if it must.
avl_tip_left(>, K, V, L, R, t(K, V, -, L, R)).
avl_tip_left(-, K, V, L, R, t(K, V, <, L, R)).
avl_tip_left(<, K, V, t(LK, LV, LB, LL, LR), R, Tree) :-
    (   LB == (<) -> Tree = t(LK, LV, -, LL, t(K, V, -, LR, R))
    ;   LB == (-) -> Tree = t(LK, LV, >, LL, t(K, V, <, LR, R))
    ;   LR = t(MK, MV, MB, ML, MR), avl_shares(MB, B1, B2),
        Tree = t(MK, MV, -, t(LK, LV, B1, LL, ML), t(K, V, B2, MR, R))
    ).

avl_tip_right(<, K, V, L, R, t(K, V, -, L, R)).
avl_tip_right(-, K, V, L, R, t(K, V, >, L, R)).
avl_tip_right(>, K, V, L, t(RK, RV, RB, RL, RR), Tree) :-
    (   RB == (>) -> Tree = t(RK, RV, -, t(K, V, -, L, RL), RR)
    ;   RB == (-) -> Tree = t(RK, RV, <, t(K, V, >, L, RL), RR)
    ;   RL = t(MK, MV, MB, ML, MR), avl_shares(MB, B1, B2),
        Tree = t(MK, MV, -, t(K, V, B1, L, ML), t(RK, RV, B2, MR, RR))
    ).

% The balances of the two nodes that share the children of a node lifted by a double rotation.
avl_shares(<, -, >).
avl_shares(-, -, -).
avl_shares(>, <, -).

%! del_assoc(+Key, +Assoc0, ?Value, -Assoc)
%  Assoc0 maps Key to Value, and Assoc is Assoc0 without Key.
del_assoc(Key, Assoc0, Value, Assoc) :- must_be_assoc(Assoc0), avl_delete(Assoc0, Key, Value, Assoc, _).

avl_delete(t(K, V, B, L, R), Key, Value, Tree, Change) :-
    (   Key @< K -> avl_delete(L, Key, Value, L1, Below), avl_left_cut(Below, K, V, B, L1, R, Tree, Change)
    ;   Key @> K -> avl_delete(R, Key, Value, R1, Below), avl_right_cut(Below, K, V, B, L, R1, Tree, Change)
    ;   Value = V,
        (   L == t -> Tree = R, Change = shrank
        ;   R == t -> Tree = L, Change = shrank
        ;   B == (>) -> avl_delete_min(R, K1, V1, R1, Below), avl_right_cut(Below, K1, V1, B, L, R1, Tree, Change)
        ;   avl_delete_max(L, K1, V1, L1, Below), avl_left_cut(Below, K1, V1, B, L1, R, Tree, Change)
        )
    ).

avl_left_cut(same, K, V, B, L, R, t(K, V, B, L, R), same).
avl_left_cut(shrank, K, V, B, L, R, Tree, Change) :- avl_tip_right(B, K, V, L, R, Tree), avl_shrinkage(Tree, Change).

avl_right_cut(same, K, V, B, L, R, t(K, V, B, L, R), same).
avl_right_cut(shrank, K, V, B, L, R, Tree, Change) :- avl_tip_left(B, K, V, L, R, Tree), avl_shrinkage(Tree, Change).

avl_shrinkage(t(_, _, After, _, _), Change) :- ( After == (-) -> Change = shrank ; Change = same ).

%! del_min_assoc(+Assoc0, ?Key, ?Value, -Assoc)
%! del_max_assoc(+Assoc0, ?Key, ?Value, -Assoc)
%  Assoc is Assoc0 without its least (or greatest) Key, which has Value.
del_min_assoc(Assoc0, Key, Value, Assoc) :- must_be_assoc(Assoc0), avl_delete_min(Assoc0, Key, Value, Assoc, _).
del_max_assoc(Assoc0, Key, Value, Assoc) :- must_be_assoc(Assoc0), avl_delete_max(Assoc0, Key, Value, Assoc, _).

avl_delete_min(t(K, V, B, L, R), Key, Value, Tree, Change) :-
    (   L == t -> Key = K, Value = V, Tree = R, Change = shrank
    ;   avl_delete_min(L, Key, Value, L1, Below), avl_left_cut(Below, K, V, B, L1, R, Tree, Change)
    ).

avl_delete_max(t(K, V, B, L, R), Key, Value, Tree, Change) :-
    (   R == t -> Key = K, Value = V, Tree = L, Change = shrank
    ;   avl_delete_max(R, Key, Value, R1, Below), avl_right_cut(Below, K, V, B, L, R1, Tree, Change)
    ).

%! min_assoc(+Assoc, -Key, -Value)
%! max_assoc(+Assoc, -Key, -Value)
%  Key is the least (or greatest) key of Assoc, and has Value.
min_assoc(Assoc, Key, Value) :-
    must_be_assoc(Assoc), Assoc = t(K, V, _, L, _),
    (   L == t -> Key = K, Value = V ; min_assoc(L, Key, Value) ).
max_assoc(Assoc, Key, Value) :-
    must_be_assoc(Assoc), Assoc = t(K, V, _, _, R),
    (   R == t -> Key = K, Value = V ; max_assoc(R, Key, Value) ).

%! list_to_assoc(+Pairs, -Assoc)
%  Assoc holds the Key-Value pairs, whose keys must all differ.
list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    keysort(Pairs, Sorted),
    (   avl_from_sorted(Sorted, Tree) -> Assoc = Tree ; domain_error(unique_key_pairs, Pairs) ).

%! ord_list_to_assoc(+Pairs, -Assoc)
%  Like list_to_assoc/2, for pairs that are already in order.
ord_list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    (   avl_from_sorted(Pairs, Tree) -> Assoc = Tree ; domain_error(key_ordered_pairs, Pairs) ).

avl_from_sorted(Pairs, Tree) :-
    pairs_keys(Pairs, Keys), is_ordset(Keys),
    length(Pairs, N),
    avl_build(N, Pairs, [], Tree, _).

avl_build(N, Pairs, Rest, Tree, Height) :-
    (   N =:= 0 -> Rest = Pairs, Tree = t, Height = 0
    ;   NL is N>>1, NR is N-1-NL,
        Tree = t(K, V, Balance, L, R),
        avl_build(NL, Pairs, [K-V|Later], L, HL),
        avl_build(NR, Later, Rest, R, HR),
        avl_balance(HL, HR, Balance, Height)
    ).

%! assoc_to_list(+Assoc, -Pairs)
%! assoc_to_keys(+Assoc, -Keys)
%! assoc_to_values(+Assoc, -Values)
%  Lists the pairs, keys or values of Assoc, in the order of the keys.
assoc_to_list(Assoc, Pairs) :- must_be_assoc(Assoc), avl_pairs(Assoc, Pairs, []).
assoc_to_keys(Assoc, Keys) :- assoc_to_list(Assoc, Pairs), pairs_keys(Pairs, Keys).
assoc_to_values(Assoc, Values) :- assoc_to_list(Assoc, Pairs), pairs_values(Pairs, Values).

avl_pairs(t, Pairs, Pairs).
avl_pairs(t(K, V, _, L, R), Pairs, Tail) :- avl_pairs(L, Pairs, [K-V|Rest]), avl_pairs(R, Rest, Tail).

%! map_assoc(:Goal, +Assoc)
%! map_assoc(:Goal, +Assoc, -Mapped)
%  Calls Goal on each value, in the order of the keys. Mapped has the same keys, with Goal's results.
:- meta_predicate(map_assoc(1, ?)).
:- meta_predicate(map_assoc(2, ?, ?)).
map_assoc(G, Assoc) :- assoc_to_values(Assoc, Values), maplist(G, Values).
map_assoc(G, Assoc, Mapped) :- must_be_assoc(Assoc), avl_map(Assoc, G, Mapped).

:- meta_predicate(avl_map(?, 2, ?)).
avl_map(t, _, t).
avl_map(t(K, V, B, L, R), G, t(K, W, B, L1, R1)) :- avl_map(L, G, L1), call(G, V, W), avl_map(R, G, R1).
