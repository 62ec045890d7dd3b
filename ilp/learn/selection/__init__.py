"""Choosing rules among conditions, which are seen here only as bitsets of examples."""
