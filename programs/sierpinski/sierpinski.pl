% sierpinski(+Order) prints a triangle of 2^Order rows.
sierpinski(Order) :-
    triangle(Order, Rows),
    print_rows(Rows).

% triangle(+Order, -Rows): a triangle is a smaller one above two more, side by
% side. Each row is a list of cells.
triangle(0, [[*]]) :- !.
triangle(Order, Rows) :-
    Smaller is Order - 1,
    triangle(Smaller, Top),
    side_by_side(Top, Bottom),
    append(Top, Bottom, Rows).

% The gap between the two copies narrows by one cell with each row.
side_by_side([], []).
side_by_side([Row|Rows], [Wide|Wides]) :-
    gap(Rows, Row, GapAndRow),
    append(Row, GapAndRow, Wide),
    side_by_side(Rows, Wides).

gap([], Row, Row).
gap([_|Below], Row, [' '|Cells]) :- gap(Below, Row, Cells).

print_rows([]).
print_rows([[Cell|Cells]|Rows]) :-
    length(Rows, Indent),
    tab(Indent),
    put_char(Cell),
    print_cells(Cells),
    print_rows(Rows).

print_cells([]) :- nl.
print_cells([Cell|Cells]) :- put_char(' '), put_char(Cell), print_cells(Cells).
