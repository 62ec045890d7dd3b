"""A task with its rules, and the file that holds them."""
