"""What hammock graphs are told as."""
