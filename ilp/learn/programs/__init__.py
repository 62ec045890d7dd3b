"""The search for a small whole program, recursive or not, that fits the examples."""
