"""Sources of the conditions that rules are made of. `source.py` has their interface."""
