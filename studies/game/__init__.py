"""Payoff tables by simulation, and what game theory says of them."""
