"""The handlers that answer each act."""
