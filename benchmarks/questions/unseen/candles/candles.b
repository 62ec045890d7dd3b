:- modeh(1, smokes(+candle)).
:- modeb(*, made_of(+candle, #wax)).
:- modeb(*, scented(+candle)).
:- modeb(*, has_long_wick(+candle)).
:- modeb(*, stands_in(+candle, -room)).
:- modeb(*, draughty(+room)).
:- determination(smokes/1, made_of/2).
:- determination(smokes/1, scented/1).
:- determination(smokes/1, has_long_wick/1).
:- determination(smokes/1, stands_in/2).
:- determination(smokes/1, draughty/1).

draughty(hallway).
draughty(porch).
made_of(aurora, paraffin).
made_of(bliss, soy).
made_of(cosy, beeswax).
made_of(dusk, paraffin).
made_of(ember, soy).
made_of(festive, paraffin).
made_of(glow, beeswax).
made_of(harvest, soy).
made_of(ivy, beeswax).
made_of(jubilee, paraffin).
made_of(keepsake, soy).
made_of(luna, beeswax).
made_of(meadow, paraffin).
made_of(noel, soy).
made_of(opal, beeswax).
made_of(pebble, paraffin).
scented(aurora).
scented(bliss).
scented(glow).
scented(harvest).
scented(jubilee).
scented(luna).
scented(meadow).
scented(opal).
stands_in(aurora, bedroom).
stands_in(bliss, lounge).
stands_in(cosy, hallway).
stands_in(dusk, porch).
stands_in(ember, hallway).
stands_in(festive, lounge).
stands_in(glow, bedroom).
stands_in(harvest, porch).
stands_in(ivy, bedroom).
stands_in(jubilee, porch).
stands_in(keepsake, bedroom).
stands_in(luna, porch).
stands_in(meadow, bedroom).
stands_in(noel, lounge).
stands_in(opal, bedroom).
stands_in(pebble, porch).
wick_length(aurora, 12).
wick_length(bliss, 6).
wick_length(cosy, 7).
wick_length(dusk, 5).
wick_length(ember, 13).
wick_length(festive, 7).
wick_length(glow, 12).
wick_length(harvest, 6).
wick_length(ivy, 14).
wick_length(jubilee, 12).
wick_length(keepsake, 6).
wick_length(luna, 14).
wick_length(meadow, 5).
wick_length(noel, 13).
wick_length(opal, 7).
wick_length(pebble, 12).

has_long_wick(C) :- wick_length(C, L), L > 10.
