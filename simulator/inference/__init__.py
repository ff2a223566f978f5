"""Learning a trait from Likes, and the effort that it takes to undo the inference."""
