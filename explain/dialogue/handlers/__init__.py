"""What answers each query. A handler takes the state and its query, and returns a `Draft`."""
