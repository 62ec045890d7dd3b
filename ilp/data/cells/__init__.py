"""What a column holds, and its cells as values."""
