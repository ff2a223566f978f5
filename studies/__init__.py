"""Questions that go beyond one run's rows."""
