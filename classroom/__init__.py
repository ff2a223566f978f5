"""For teaching: the lessons, and seats from which a learner plays the simulation."""
