% Priority queues
% A heap gives its keys in the standard order of their priorities, least first.

% A heap is heap(Tree, Size), where a pairing tree is nil or t(Key, Priority, Subtrees).

%! empty_heap(?Heap)
%! singleton_heap(?Heap, ?Priority, ?Key)
%  Heap has no entry, or just this one.
empty_heap(heap(nil, 0)).
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%! is_heap(@Term)
%  Term is a heap.
is_heap(Term) :- nonvar(Term), Term = heap(Tree, Size), integer(Size), heap_tree_size(_, Tree, 0, Size).

heap_tree_size(Above, Tree, N0, N) :-
    nonvar(Tree),
    (   Tree == nil -> N = N0
    ;   Tree = t(_, Priority, Subtrees), is_list(Subtrees),
        (   var(Above) -> true ; Above = under(Least), Least @=< Priority ),
        N1 is N0+1,
        foldl(heap_tree_size(under(Priority)), Subtrees, N1, N)
    ).

%! heap_size(+Heap, -Size)
%  Heap has Size entries.
heap_size(heap(_, Size), Size).

%! add_to_heap(+Heap0, +Priority, ?Key, -Heap)
%  Heap is Heap0 with one more entry.
add_to_heap(heap(Tree0, N0), Priority, Key, heap(Tree, N)) :- heap_meld(Tree0, t(Key, Priority, []), Tree), N is N0+1.

%! get_from_heap(+Heap0, ?Priority, ?Key, -Heap)
%  Heap is Heap0 without its entry of least Priority.
get_from_heap(heap(t(Key, Priority, Subtrees), N0), Priority, Key, heap(Tree, N)) :- heap_pair_up(Subtrees, Tree), N is N0-1.

%! min_of_heap(+Heap, ?Priority, ?Key)
%! min_of_heap(+Heap, ?Priority1, ?Key1, ?Priority2, ?Key2)
%  Gives the least entry of Heap, or the least two.
min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).
min_of_heap(Heap, P1, K1, P2, K2) :- get_from_heap(Heap, P1, K1, Rest), min_of_heap(Rest, P2, K2).

%! delete_from_heap(+Heap0, -Priority, +Key, -Heap)
%  Heap is Heap0 without its least entry for Key.
delete_from_heap(Heap0, Priority, Key, Heap) :-
    get_from_heap(Heap0, P, K, Heap1),
    (   P-K = Priority-Key -> Heap = Heap1
    ;   delete_from_heap(Heap1, Priority, Key, Heap2), add_to_heap(Heap2, P, K, Heap)
    ).

%! merge_heaps(+Heap1, +Heap2, -Heap)
%  Heap has the entries of both.
merge_heaps(heap(A, NA), heap(B, NB), heap(Tree, N)) :- heap_meld(A, B, Tree), N is NA+NB.

%! list_to_heap(+Pairs, -Heap)
%! heap_to_list(+Heap, -Pairs)
%  Converts between a heap and a list of Priority-Key, which heap_to_list/2 gives in order.
list_to_heap(Pairs, Heap) :- must_be(list, Pairs), foldl(heap_add_pair, Pairs, heap(nil, 0), Heap).
heap_to_list(Heap, Pairs) :-
    (   Heap = heap(nil, _) -> Pairs = []
    ;   Pairs = [P-K|Rest], get_from_heap(Heap, P, K, Smaller), heap_to_list(Smaller, Rest)
    ).

heap_add_pair(Priority-Key, Heap0, Heap) :- add_to_heap(Heap0, Priority, Key, Heap).

heap_meld(A, B, Tree) :-
    (   A == nil -> Tree = B
    ;   B == nil -> Tree = A
    ;   A = t(KA, PA, As), B = t(KB, PB, Bs),
        (   PA @< PB -> Tree = t(KA, PA, [B|As]) ; Tree = t(KB, PB, [A|Bs]) )
    ).

heap_pair_up([], nil).
heap_pair_up([A|Trees], Tree) :-
    (   Trees = [B|Rest] -> heap_meld(A, B, Pair), heap_pair_up(Rest, Others), heap_meld(Pair, Others, Tree)
    ;   Tree = A
    ).
