"""How rules do on cases that they were not learned from, and the choices that rest on that."""
