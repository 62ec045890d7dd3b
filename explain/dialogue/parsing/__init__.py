"""Reads a line as a query."""
