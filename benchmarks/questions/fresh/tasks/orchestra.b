% A synthetic task.
:- modeh(1, can_replace(+musician, +musician)).
:- modeb(*, plays(+musician, -instrument)).
:- modeb(*, available(+musician)).
:- modeb(*, on_tour(+musician)).
:- determination(can_replace/2, plays/2).
:- determination(can_replace/2, available/1).
:- determination(can_replace/2, on_tour/1).

plays(ingrid, oboe).
plays(ingrid, flute).
plays(kofi, cello).
plays(mei, oboe).
plays(pavel, cello).
plays(pavel, viola).
plays(rosa, flute).
plays(tariq, viola).
plays(yusuf, oboe).
plays(yusuf, cello).
plays(lena, flute).
plays(lena, viola).
on_tour(mei).
on_tour(tariq).
under_contract(ingrid).
under_contract(kofi).
under_contract(mei).
under_contract(pavel).
under_contract(rosa).
under_contract(tariq).
under_contract(yusuf).
available(M) :- under_contract(M), \+ on_tour(M).
