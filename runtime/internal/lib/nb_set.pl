% Sets that survive backtracking
% A set is a hash table that is changed in place. It holds copies, and terms that are variants count as one.

% A set is nb_set(Count, Buckets). A bucket is a chain of link(Hash, Key, Next), ending in [].

%! empty_nb_set(?Set)
%  Set is a new set, or one that is still empty.
empty_nb_set(Set) :- ( var(Set) -> empty_buckets(8, Buckets), Set = nb_set(0, Buckets) ; size_nb_set(Set, 0) ).

%! add_nb_set(+Key, +Set)
%! add_nb_set(+Key, +Set, ?New)
%  Adds Key to Set. New is true if it was not there, and otherwise false. If New is false, nothing is added.
add_nb_set(Key, Set) :- add_nb_set(Key, Set, _).
add_nb_set(Key, Set, New) :-
    nb_set_buckets(Set, Buckets),
    copy_term_nat(Key, Plain),
    (   New == false
    ->  '$variant_hash'(Plain, Hash), bucket_index(Buckets, Hash, I), arg(I, Buckets, Chain),
        once(( chain_entry(Chain, Hash-Known), Known =@= Plain ))
    ;   add_unseen(Set, Plain) -> New = true
    ;   New = false
    ).

%! size_nb_set(+Set, -Size)
%  Set has Size keys.
size_nb_set(Set, Size) :- nb_set_buckets(Set, _), arg(1, Set, Size).

%! nb_set_to_list(+Set, -Keys)
%! gen_nb_set(+Set, ?Key)
%  Lists or enumerates the keys of Set, in the standard order.
nb_set_to_list(Set, Keys) :-
    nb_set_buckets(Set, Buckets),
    findall(Key, bucket_entry(Buckets, _-Key), Unsorted),
    sort(Unsorted, Keys).
gen_nb_set(Set, Key) :- nb_set_to_list(Set, Keys), member(Key, Keys).

nb_set_buckets(Set, Buckets) :-
    must_be(nonvar, Set),
    ( Set = nb_set(_, Buckets), compound(Buckets) -> true ; type_error(nb_set, Set) ).

% Fails if Set has a variant of Key.
add_unseen(Set, Key) :-
    '$variant_hash'(Key, Hash),
    Set = nb_set(Count0, Buckets),
    bucket_add(Buckets, Hash-Key),
    Count is Count0+1,
    nb_setarg(1, Set, Count),
    functor(Buckets, _, Size),
    (   Count > 2*Size
    ->  Larger is 4*Size, empty_buckets(Larger, Empty), nb_setarg(2, Set, Empty), arg(2, Set, New),
        forall(bucket_entry(Buckets, Entry), bucket_add(New, Entry))
    ;   true
    ).

empty_buckets(Size, Buckets) :- length(Chains, Size), maplist(=([]), Chains), Buckets =.. [buckets|Chains].

bucket_index(Buckets, Hash, I) :- functor(Buckets, _, Size), I is Hash mod Size+1.

bucket_add(Buckets, Hash-Key) :- bucket_index(Buckets, Hash, I), chain_add(Buckets, I, Hash, Key).

bucket_entry(Buckets, Entry) :-
    functor(Buckets, _, Size), between(1, Size, I), arg(I, Buckets, Chain), chain_entry(Chain, Entry).

chain_add(Holder, I, Hash, Key) :-
    arg(I, Holder, Link),
    (   Link = link(Hash1, Key1, _) -> \+ ( Hash1 =:= Hash, Key1 =@= Key ), chain_add(Link, 3, Hash, Key)
    ;   nb_setarg(I, Holder, link(Hash, Key, []))
    ).

chain_entry(link(Hash, Key, Next), Entry) :- ( Entry = Hash-Key ; chain_entry(Next, Entry) ).
