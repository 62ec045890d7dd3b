"""Why not, and what would change it."""
