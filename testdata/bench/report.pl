% A sales report in the style of a script that grew: it makes up an export of orders as lines of
% text, parses and checks them, keeps them in the database, and formats tables from it.

:- dynamic order/6.
:- dynamic stock/2.
:- dynamic rejected/2.
:- dynamic word_count/2.

product('AX-100', 'oak desk', furniture, 24900).
product('AX-220', 'oak shelf, tall', furniture, 8950).
product('BL-007', 'desk lamp', lighting, 3499).
product('BL-310', 'floor lamp, brass', lighting, 12900).
product('CP-001', 'paper, ream', supplies, 549).
product('CP-045', 'ink pen, blue', supplies, 199).
product('CP-046', 'ink pen, black', supplies, 199).
product('DT-900', 'desk fan', appliances, 4275).

towns([leeds, york, bath, derby, truro, perth]).
firms([acme, 'north star', 'blue  owl', quill, 'red fern', harbour, 'old mill']).
notes(['leave at the back door', 'Ring twice', 'gift, no invoice please', 'URGENT ring first', '',
       'the door code is on the invoice']).

% --- making the export ---

rand(Max, R) :-
  nb_getval(seed, S0),
  S is (S0 * 1103515245 + 12345) mod 2147483648,
  nb_setval(seed, S),
  R is (S >> 8) mod Max.

pick(List, X) :- length(List, Len), rand(Len, I), nth0(I, List, X).

make_line(Id, Line) :-
  findall(C, product(C, _, _, _), Codes), pick(Codes, Code0),
  towns(Towns), pick(Towns, Town),
  firms(Firms), pick(Firms, Firm),
  notes(Notes), pick(Notes, Note),
  rand(13, M0), Month is M0 + 1,
  rand(28, D0), Day is D0 + 1,
  rand(12, Qty0),
  rand(40, Slip),
  ( Slip =:= 0 -> Code = 'ZZ-999' ; Slip < 9 -> downcase_atom(Code0, Code) ; Code = Code0 ),
  ( Slip =:= 39 -> Qty = some ; Qty = Qty0 ),
  format(atom(Line), '~d;2024-~|~`0t~d~2+-~|~`0t~d~2+; ~w @~w;~w;~w;~w',
         [Id, Month, Day, Firm, Town, Code, Qty, Note]).

% --- reading it back ---

to_int(Atom, N) :- atom_number(Atom, N), integer(N), !.
to_int(Atom, _) :- throw(error(type_error(integer, Atom), to_int/2)).

parse_date(Atom, date(Y, M, D)) :-
  atomic_list_concat(Parts, '-', Atom),
  maplist(to_int, Parts, [Y, M, D]),
  ( between(1, 12, M) -> true ; domain_error(month, M) ).

capitalise(Word, Cap) :-
  sub_atom(Word, 0, 1, _, First), sub_atom(Word, 1, _, 0, Rest),
  upcase_atom(First, Up), atom_concat(Up, Rest, Cap).

parse_customer(Atom, Firm, Town) :-
  sub_atom(Atom, Before, _, After, @), !,
  sub_atom(Atom, 0, Before, _, Raw), sub_atom(Atom, _, After, 0, Town),
  normalize_space(atom(Clean), Raw),
  atomic_list_concat(Words, ' ', Clean),
  maplist(capitalise, Words, Caps),
  atomic_list_concat(Caps, ' ', Firm).

take_stock(Code, Qty) :-
  ( stock(Code, Have) -> true ; existence_error(product, Code) ),
  ( Have >= Qty -> true ; throw(sold_out(Code)) ),
  retract(stock(Code, Have)), !,
  Left is Have - Qty,
  assertz(stock(Code, Left)).

words([], []) :- !.
words([C|Cs], Ws) :- \+ char_type(C, alpha), !, words(Cs, Ws).
words(Cs, [W|Ws]) :- letters(Cs, Ls, Rest), atom_chars(W, Ls), words(Rest, Ws).

letters([C|Cs], [C|Ls], Rest) :- char_type(C, alpha), !, letters(Cs, Ls, Rest).
letters(Rest, [], Rest).

count_word(W) :-
  ( retract(word_count(W, N)) -> N1 is N + 1 ; N1 = 1 ),
  assert(word_count(W, N1)).

import_line(Line) :-
  atomic_list_concat([IdA, DateA, Who, CodeA, QtyA, Note], ';', Line),
  to_int(IdA, Id), to_int(QtyA, Qty),
  must_be(positive_integer, Qty),
  parse_date(DateA, Date),
  parse_customer(Who, Firm, Town),
  upcase_atom(CodeA, Code),
  take_stock(Code, Qty),
  assertz(order(Id, Date, Firm, Town, Code, Qty)),
  downcase_atom(Note, Lower), atom_chars(Lower, Chars), words(Chars, Words),
  forall((member(W, Words), atom_length(W, Len), Len > 3), count_word(W)).

reason(error(type_error(Type, _), _), Why) :- !, atom_concat('not ', Type, Why).
reason(error(domain_error(What, _), _), Why) :- !, atom_concat('bad ', What, Why).
reason(error(existence_error(product, _), _), 'unknown product') :- !.
reason(sold_out(_), 'sold out') :- !.
reason(Other, _) :- throw(Other).

import_all(Count) :-
  between(1, Count, Id),
  make_line(Id, Line),
  flag(lines, Seen, Seen + 1),
  catch(import_line(Line), E, (reason(E, Why), assertz(rejected(Why, Line)))),
  fail.
import_all(_).

start_over :-
  retractall(order(_, _, _, _, _, _)), retractall(stock(_, _)),
  retractall(rejected(_, _)), retractall(word_count(_, _)),
  nb_setval(seed, 2024), flag(lines, _, 0),
  forall(product(Code, _, _, _), assertz(stock(Code, 260))).

% --- the report ---

sale(Month, Firm, Town, Kind, Pence) :-
  order(_, date(_, Month, _), Firm, Town, Code, Qty),
  product(Code, _, Kind, Price),
  ( Qty >= 10 -> Pence is round(Price * Qty * 0.9) ; Pence is Price * Qty ).

rule :- format('~`-t~48|~n').

by_kind :-
  aggregate_all(sum(P), sale(_, _, _, _, P), Total),
  aggregate_all(set(K), product(_, _, K, _), Kinds),
  forall(member(Kind, Kinds),
    ( aggregate_all(count, sale(_, _, _, Kind, _), Count),
      aggregate_all(sum(P), sale(_, _, _, Kind, P), Sum),
      Share is 100.0 * Sum / Total,
      format('~w~t~14|~t~d~6+~t~2d~16+~t~1f%~12+~n', [Kind, Count, Sum, Share]) )),
  format('~w~t~2d~36|~n', [total, Total]).

best_customers :-
  findall(Sum-(Firm/Town),
    ( bagof(P, M^K^sale(M, Firm, Town, K, P), Ps), sum_list(Ps, Sum) ), Rows),
  sort(0, @>=, Rows, Ranked),
  forall((nth1(I, Ranked, Sum-(Firm/Town)), I =< 3),
    format('~d. ~w (~a)~`.t~2d~48|~n', [I, Firm, Town, Sum])).

best_month :-
  aggregate_all(max(Sum, M),
    ( between(1, 12, M), aggregate_all(sum(P), sale(M, _, _, _, P), Sum) ), max(Best, Month)),
  format('best month: ~d, with ~2d~n', [Month, Best]).

problems :-
  flag(lines, Lines, Lines),
  findall(Text,
    ( setof(L, rejected(Why, L), Ls), length(Ls, N), format(atom(Text), '~w ~w', [N, Why]) ), Texts),
  atomic_list_concat(Texts, ', ', All),
  format('of ~D lines: ~w~n', [Lines, All]).

common_words :-
  setof(Minus-W, N^(word_count(W, N), Minus is -N), [_-A, _-B, _-C|_]),
  format('notes mention ~q~n', [[A, B, C]]).

run(Text) :-
  start_over, import_all(500),
  with_output_to(atom(Text),
    forall(member(Part, [by_kind, rule, best_customers, rule, best_month, problems, common_words]), Part)).

main(N) :- N > 1, !, run(_), M is N - 1, main(M).
main(_) :- run(Text), write(Text).
