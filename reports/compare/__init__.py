"""What a comparison is told as."""
