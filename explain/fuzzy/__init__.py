"""Numbers in words and by degrees (Stepin 2023)."""
