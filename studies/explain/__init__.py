"""How one person stands: with the targeter, and in the hammock graph."""
