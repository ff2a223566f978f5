"""Results in; terminal output and files out."""
