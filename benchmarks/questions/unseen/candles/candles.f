smokes(aurora).
smokes(ember).
smokes(jubilee).
smokes(luna).
smokes(meadow).
smokes(pebble).
