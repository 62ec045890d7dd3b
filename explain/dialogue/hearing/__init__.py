"""From a line of free English to a request."""
