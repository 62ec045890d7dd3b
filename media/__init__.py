"""Finding pictures and drawing them, from plain values."""
