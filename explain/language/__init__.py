"""Goals and rules in English."""
