"""The one party that knows the truth, and measures."""
