:- module(fixture, [task/1]).
:- use_module(proofwalk(core/reader), [begin/6, proceed/1]).
:- use_module(proofwalk(core/loader), [load/3, enable_tabling/1]).

%!  task(+Text) is det.
%   Load Text as the background, from the file t.b. A process holds one task.
task(Text) :-
    open_string(Text, Stream),
    begin('t.b', background, 0, false, Stream, _),
    proceed(_),
    load([], [], _),
    enable_tabling(_).
