% Pairs

%! pairs_keys_values(?Pairs, ?Keys, ?Values)
%  Pairs is the list of Key-Value made from Keys and Values.
pairs_keys_values(Pairs, Keys, Values) :-
    (   nonvar(Pairs) -> pairs_unzip(Pairs, Keys, Values)
    ;   nonvar(Keys) -> pairs_zip(Keys, Values, Pairs)
    ;   same_length(Values, Keys), pairs_zip(Keys, Values, Pairs)
    ).

pairs_unzip([], [], []).
pairs_unzip([K-V|Pairs], [K|Ks], [V|Vs]) :- pairs_unzip(Pairs, Ks, Vs).

pairs_zip([], [], []).
pairs_zip([K|Ks], [V|Vs], [K-V|Pairs]) :- pairs_zip(Ks, Vs, Pairs).

%! pairs_keys(?Pairs, ?Keys)
%  Keys is the keys of Pairs, in order.
pairs_keys([], []).
pairs_keys([K-_|Pairs], [K|Ks]) :- pairs_keys(Pairs, Ks).

%! pairs_values(?Pairs, ?Values)
%  Values is the values of Pairs, in order.
pairs_values([], []).
pairs_values([_-V|Pairs], [V|Vs]) :- pairs_values(Pairs, Vs).

%! group_pairs_by_key(+Pairs, -Groups)
%  Groups has a pair Key-Values for each run of identical keys in Pairs.
group_pairs_by_key([], []).
group_pairs_by_key([K-V|Pairs], [K-[V|Vs]|Groups]) :-
    values_of_key(Pairs, K, Vs, Rest),
    group_pairs_by_key(Rest, Groups).

values_of_key(Pairs, K, Vs, Rest) :-
    (   Pairs = [K1-V|Pairs1], K1 == K -> Vs = [V|Vs1], values_of_key(Pairs1, K, Vs1, Rest)
    ;   Vs = [], Rest = Pairs
    ).

%! transpose_pairs(+Pairs, -Transposed)
%  Swaps each key with its value, and sorts by the new keys.
transpose_pairs(Pairs, Transposed) :-
    pairs_unzip(Pairs, Keys, Values),
    pairs_zip(Values, Keys, Swapped),
    keysort(Swapped, Transposed).

%! map_list_to_pairs(:KeyOf, +List, -Pairs)
%  Pairs has Key-Element for each element of List, where call(KeyOf, Element, Key).
:- meta_predicate(map_list_to_pairs(2, ?, ?)).
map_list_to_pairs(KeyOf, Xs, Pairs) :- maplist(KeyOf, Xs, Keys), pairs_zip(Keys, Xs, Pairs).
