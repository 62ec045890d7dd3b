% A synthetic task.
:- modeh(1, food_safe(+pot)).
:- modeb(*, watertight(+pot)).
:- modeb(*, glaze(+pot, -glaze)).
:- modeb(*, lead_free(+glaze)).
:- modeb(*, cracked(+pot)).
:- determination(food_safe/1, watertight/1).
:- determination(food_safe/1, glaze/2).
:- determination(food_safe/1, lead_free/1).
:- determination(food_safe/1, cracked/1).

made_of(vase, porcelain).
made_of(jug, stoneware).
made_of(mug, stoneware).
made_of(teapot, porcelain).
made_of(platter, earthenware).
made_of(bowl, porcelain).
made_of(tureen, earthenware).
made_of(beaker, stoneware).
made_of(saucer, porcelain).
made_of(ramekin, stoneware).
made_of(goblet, porcelain).
made_of(pitcher, stoneware).
made_of(urn, earthenware).
made_of(crock, earthenware).
glaze(vase, celadon).
glaze(jug, tenmoku).
glaze(mug, celadon).
glaze(teapot, tenmoku).
glaze(platter, raku).
glaze(bowl, raku).
glaze(tureen, celadon).
glaze(beaker, tenmoku).
glaze(saucer, celadon).
glaze(ramekin, shino).
glaze(goblet, shino).
glaze(pitcher, raku).
glaze(urn, shino).
glaze(crock, tenmoku).
cracked(jug).
cracked(saucer).
cracked(urn).
lead_free(celadon).
lead_free(tenmoku).
lead_free(shino).
high_fired(porcelain).
high_fired(stoneware).
watertight(P) :- made_of(P, C), high_fired(C), \+ cracked(P).
