"""Questions about hammock graphs: of a data set, of one person, and the weak-ties paper."""
