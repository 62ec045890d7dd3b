"""What a model knows, with no words yet: its background knowledge, and goals about it."""
