% Judges one case of testdata/cases. Fault is none, or what came instead.
judge_case(Goal, Expected, Fault) :-
    catch(case_outcome(Expected, Goal, Outcome), Ball, Outcome = threw(Ball)),
    ( case_agrees(Expected, Goal, Outcome) -> Fault = none ; Fault = Outcome ).

case_outcome(answers(_), Goal, answers(Found)) :- !, findall(Goal, Goal, Found).
case_outcome(prints(_), Goal, Outcome) :- !,
    ( with_output_to(atom(Text), Goal) -> Outcome = prints(Text) ; Outcome = fails ).
case_outcome(_, Goal, Outcome) :- ( call(Goal) -> Outcome = succeeds ; Outcome = fails ).

case_agrees(answers(Wanted), Goal, answers(Found)) :- !, case_answers(Wanted, Goal, Found).
case_agrees(throws(Wanted), _, threw(Ball)) :- !,
    ( subsumes_term(error(Wanted, _), Ball) -> true ; subsumes_term(Wanted, Ball) ).
case_agrees(Expected, _, Outcome) :- Expected == Outcome.

% An answer is compared on the variables that it names.
case_answers([], _, []).
case_answers([Answer|Answers], Goal, [Instance|Instances]) :-
    case_sides(Answer, Names, Values),
    copy_term(Goal-Names, Copy-Got),
    copy_term_nat(Instance, Copy),
    \+ \+ ( copy_term(Goal-Names-Values, _-Wanted-Wanted), Wanted =@= Got ),
    case_answers(Answers, Goal, Instances).

case_sides(true, [], []).
case_sides(Name = Value, [Name], [Value]).
case_sides((Name = Value, More), [Name|Names], [Value|Values]) :- case_sides(More, Names, Values).
