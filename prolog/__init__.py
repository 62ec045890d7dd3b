"""The engine: a worker process that embeds SWI-Prolog and runs one task in a sandbox."""
