"""Explanations of a model: trees, wording and dialogue."""
