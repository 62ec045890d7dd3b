"""Proofs, failures and answers, as values that the interfaces show."""
