"""The folds of cross-validation, for each kind of task."""
