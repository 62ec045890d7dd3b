"""Bare Prolog facts as a task."""
