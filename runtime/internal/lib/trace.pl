% Tracing

% The machine calls this in place of a goal that is traced.
'$box'(Box) :- '$box_enter'(Box), '$box_run'(Box), '$box_exit'(Box).
