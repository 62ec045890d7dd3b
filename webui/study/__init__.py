"""Experiments on explanations: the study file, its server, its store and its results."""
