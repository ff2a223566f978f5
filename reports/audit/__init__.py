"""What an audit is told as."""
