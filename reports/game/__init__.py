"""What a game is told as."""
