"""A model held against many cases: its confusion matrix, doubtful labels, and new rows."""
