"""The methods. Each is a `Proposer`: from an oracle and a count, it makes a `Proposal`."""
