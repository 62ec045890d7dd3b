"""Prolog tasks: their files, declarations and settings."""
