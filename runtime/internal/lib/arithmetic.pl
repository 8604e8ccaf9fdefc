% Arithmetic

%! divmod(+Dividend, +Divisor, -Quotient, -Remainder)
%  Quotient is Dividend div Divisor, and Remainder is Dividend mod Divisor.
divmod(Dividend, Divisor, Quotient, Remainder) :-
    must_be(integer, Dividend),
    must_be(integer, Divisor),
    Quotient is Dividend div Divisor,
    Remainder is Dividend mod Divisor.
