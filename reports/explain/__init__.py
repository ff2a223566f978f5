"""What `explain` is told as."""
