"""Learning a model again under a person's corrections."""
