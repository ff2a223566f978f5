"""Users' strategies, one to a file."""
