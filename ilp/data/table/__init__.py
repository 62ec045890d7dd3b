"""One table as a task."""
