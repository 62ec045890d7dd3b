"""Where a job runs, for how long, and what Ctrl-C leaves of it."""
