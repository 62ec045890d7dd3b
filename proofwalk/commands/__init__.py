"""The command line, a few commands to a file."""
