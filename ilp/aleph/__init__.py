"""Aleph's search, and the saturation and coverage that `auto` shares with it."""
