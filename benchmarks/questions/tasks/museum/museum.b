:- modeh(1, can_enter(+person, +room)).
:- modeb(1, senior(+person)).
:- modeb(*, works_in(+person, -department)).
:- modeb(*, belongs_to(+room, +department)).
:- modeb(1, open(+room)).
:- modeb(1, has_badge(+person)).
:- modeb(1, role(+person, #role)).
senior(P) :- experience(P, Y), Y >= 5.
open(R) :- room(R), \+ locked(R).
belongs_to(attic,paintings).
belongs_to(cellar,fossils).
belongs_to(gallery,paintings).
belongs_to(lab,fossils).
belongs_to(lobby,coins).
belongs_to(vault,coins).
experience(nora,12).
experience(omar,3).
experience(pia,8).
experience(quentin,1).
experience(rosa,6).
experience(sven,9).
experience(tara,2).
experience(ugo,4).
has_badge(nora).
has_badge(omar).
has_badge(pia).
has_badge(rosa).
has_badge(tara).
locked(attic).
locked(cellar).
locked(lab).
locked(vault).
person(nora).
person(omar).
person(pia).
person(quentin).
person(rosa).
person(sven).
person(tara).
person(ugo).
role(nora,curator).
role(omar,guard).
role(pia,restorer).
role(quentin,intern).
role(rosa,curator).
role(sven,guard).
role(tara,intern).
role(ugo,restorer).
room(attic).
room(cellar).
room(gallery).
room(lab).
room(lobby).
room(vault).
works_in(nora,paintings).
works_in(omar,paintings).
works_in(pia,fossils).
works_in(quentin,fossils).
works_in(rosa,coins).
works_in(sven,coins).
works_in(tara,paintings).
works_in(ugo,coins).
