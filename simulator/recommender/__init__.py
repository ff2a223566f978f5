"""Recommenders: the interface, and user-based nearest neighbours."""
