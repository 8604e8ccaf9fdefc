% queens(+N, -Queens): Queens gives, row by row, the columns of N queens of which
% none attacks another.
queens(N, Queens) :-
    findall(Column, between(1, N, Column), Columns),
    place(Columns, [], Queens).

% place(+FreeColumns, +Placed, -Queens); Placed has the nearest row first.
place([], _, []).
place([Column|Columns], Placed, [Queen|Queens]) :-
    select(Queen, [Column|Columns], Free),
    off_diagonals(Placed, Queen, 1),
    place(Free, [Queen|Placed], Queens).

off_diagonals([], _, _).
off_diagonals([Other|Others], Queen, Distance) :-
    abs(Queen - Other) =\= Distance,
    Further is Distance + 1,
    off_diagonals(Others, Queen, Further).

% print_queens(+N) prints every solution.
print_queens(N) :-
    forall(queens(N, Queens), (write(Queens), nl)).
