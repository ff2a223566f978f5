"""What-ifs against a baseline, on common random numbers."""
