% Help

%! help
%! help(+What)
%  Prints the part of the reference for a Name, Name/Arity, Name//Arity or topic, or lists the topics.
help :- help('').
help(What) :-
    (   var(What) -> instantiation_error(What)
    ;   What = Name/Arity -> ( var(Arity) -> true ; must_be(nonneg, Arity) )
    ;   What = Name//Own -> must_be(nonneg, Own), Arity is Own+2
    ;   Name = What
    ),
    must_be(atom, Name),
    '$help_text'(Name, Arity, Text),
    write(Text).
