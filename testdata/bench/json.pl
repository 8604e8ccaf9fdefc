% Grammar rules and text: read a JSON document, and write it again without its spaces.

document('{"name": "tower", "pegs": [ "left", "centre", "right" ], "solved": false,
           "discs": [ {"size": 1, "on": 2}, {"size": 20, "on": -300}, {"size": 4096, "on": null} ]}').

value(Value) --> spaces, bare(Value), spaces.

bare(object(Fields)) --> [0'{], !, separated(field, Fields), [0'}].
bare(array(Items)) --> [0'[], !, separated(value, Items), [0']].
bare(text(Atom)) --> [34], !, quoted(Codes), { atom_codes(Atom, Codes) }.
bare(number(N)) --> [0'-], !, natural(0, M), { N is -M }.
bare(number(N)) --> digit(D), !, natural(D, N).
bare(word(Atom)) --> letters([C|Cs]), { atom_codes(Atom, [C|Cs]) }.

field(Key-Value) --> value(text(Key)), [0':], value(Value).

separated(Rule, [Item|Items]) --> call(Rule, Item), ( [0',] -> separated(Rule, Items) ; { Items = [] } ).

quoted([]) --> [34], !.
quoted([C|Cs]) --> [C], quoted(Cs).

natural(N0, N) --> digit(D), !, { N1 is 10 * N0 + D }, natural(N1, N).
natural(N, N) --> [].

digit(D) --> [C], { C >= 0'0, C =< 0'9, D is C - 0'0 }.

letters([C|Cs]) --> [C], { C >= 0'a, C =< 0'z }, !, letters(Cs).
letters([]) --> [].

spaces --> [C], { C =< 32 }, !, spaces.
spaces --> [].

emit(object(Fields)) --> [0'{], emit_all(Fields), [0'}].
emit(array(Items)) --> [0'[], emit_all(Items), [0']].
emit(Key-Value) --> emit(text(Key)), [0':], emit(Value).
emit(text(Atom)) --> [34], emit(word(Atom)), [34].
emit(number(N)) --> { number_codes(N, Codes) }, copy(Codes).
emit(word(Atom)) --> { atom_codes(Atom, Codes) }, copy(Codes).

emit_all([Item|Items]) --> emit(Item), ( { Items == [] } -> [] ; [0',], emit_all(Items) ).

copy([]) --> [].
copy([C|Cs]) --> [C], copy(Cs).

work(Compact) :-
    document(Text), atom_codes(Text, Codes),
    phrase(value(Value), Codes), phrase(emit(Value), Out),
    atom_codes(Compact, Out).

main(N) :- forall(between(2, N, _), work(_)), work(Result), write(Result), nl.
