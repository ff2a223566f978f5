"""What one run is told as."""
