"""Where a population comes from, and when its Likes arrive."""
