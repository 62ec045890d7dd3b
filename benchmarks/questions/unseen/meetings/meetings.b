:- modeh(1, can_chair(+person, +meeting)).
:- modeb(*, in_team(+person, -team)).
:- modeb(*, held_by(+meeting, -team)).
:- modeb(*, senior(+person)).
:- modeb(*, director(+person)).
:- modeb(*, remote(+person)).
:- determination(can_chair/2, in_team/2).
:- determination(can_chair/2, held_by/2).
:- determination(can_chair/2, senior/1).
:- determination(can_chair/2, director/1).
:- determination(can_chair/2, remote/1).

director(hugo).
director(lena).
held_by(kickoff, sales).
held_by(forecast, sales).
held_by(workshop, design).
held_by(brainstorm, design).
held_by(audit, finance).
held_by(debrief, finance).
in_team(priya, sales).
in_team(omar, sales).
in_team(greta, sales).
in_team(felix, design).
in_team(nadia, design).
in_team(hugo, design).
in_team(ines, finance).
in_team(kofi, finance).
in_team(lena, finance).
in_team(walter, design).
in_team(yuki, sales).
in_team(dmitri, finance).
remote(omar).
remote(felix).
remote(lena).
remote(dmitri).
trained(priya).
trained(omar).
trained(felix).
trained(ines).
trained(kofi).
trained(yuki).
years(priya, 9).
years(omar, 2).
years(greta, 7).
years(felix, 6).
years(nadia, 1).
years(hugo, 3).
years(ines, 12).
years(kofi, 4).
years(lena, 8).
years(walter, 10).
years(yuki, 5).
years(dmitri, 2).

senior(P) :- trained(P), years(P, Y), Y >= 5.
