"""The learner. `training.py` is its entry, and `strategies.py` picks the search."""
