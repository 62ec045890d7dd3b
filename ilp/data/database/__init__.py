"""A SQLite file or a folder of tables as a task."""
