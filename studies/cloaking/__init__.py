"""The cloaking paper, worked through again, and the arms race that it leaves open."""
