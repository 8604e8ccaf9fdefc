% Fresh names

%! gensym(+Base, -Name)
%  Name is Base followed by the next number for that base, from 1.
gensym(Base, Name) :- gensym_key(Base, Key), flag(Key, N0, N0+1), N is N0+1, atomic_list_concat([Base, N], Name).

%! reset_gensym
%! reset_gensym(+Base)
%  Makes gensym/2 count from 1 again, for every base or for one.
reset_gensym :- flag('$gensym', Round, Round+1).
reset_gensym(Base) :- gensym_key(Base, Key), flag(Key, _, 0).

% Flags cannot be listed, so reset_gensym/0 moves every count to a new key.
gensym_key(Base, Key) :-
    must_be(atomic, Base),
    flag('$gensym', Round, Round),
    atomic_list_concat(['$gensym', Round, Base], ' ', Key).
