"""Scores on cases that the learner did not see."""
