"""Many runs for one study: each done once, on any workers, and kept as numbers."""
