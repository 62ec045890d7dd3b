:- modeh(1, recommended(+site)).
:- modeb(*, well_equipped(+site)).
:- modeb(*, fires_ok(+site)).
:- modeb(*, quiet(+site)).
:- modeb(*, beside(+site, -water)).
:- modeb(*, swimmable(+water)).
:- determination(recommended/1, well_equipped/1).
:- determination(recommended/1, fires_ok/1).
:- determination(recommended/1, quiet/1).
:- determination(recommended/1, beside/2).
:- determination(recommended/1, swimmable/1).

beside(pinewood, mirror_lake).
beside(bramble, black_river).
beside(foxglove, mirror_lake).
beside(heather, black_river).
beside(larkhill, mirror_lake).
beside(millbrook, black_river).
beside(oakridge, black_river).
beside(redcliff, blue_lake).
beside(stonegate, black_river).
beside(willowbank, blue_lake).
beside(thornby, black_river).
beside(elmstead, blue_lake).
beside(sandycove, mirror_lake).
beside(coldwell, mirror_lake).
fires_ok(pinewood).
fires_ok(heather).
fires_ok(larkhill).
fires_ok(millbrook).
fires_ok(thornby).
fires_ok(highmoor).
fires_ok(greyrock).
fires_ok(birchend).
fires_ok(dunmore).
quiet(larkhill).
quiet(millbrook).
quiet(oakridge).
quiet(redcliff).
quiet(stonegate).
quiet(willowbank).
quiet(sandycove).
quiet(ferndale).
quiet(dunmore).
showers(pinewood).
showers(bramble).
showers(foxglove).
showers(millbrook).
showers(redcliff).
showers(thornby).
showers(ashdown).
showers(ferndale).
showers(birchend).
swimmable(blue_lake).
swimmable(mirror_lake).
tap_water(pinewood).
tap_water(bramble).
tap_water(heather).
tap_water(millbrook).
tap_water(stonegate).
tap_water(elmstead).
tap_water(highmoor).
tap_water(ashdown).
tap_water(sandycove).
tap_water(birchend).

well_equipped(S) :- showers(S), tap_water(S).
