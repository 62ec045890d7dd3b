"""The dialogue: understanding a line, keeping track, and replying."""
