# Cloaking spreads by imitation; on `dataset: deezer-europe`, along the follower graph
extends: frozen
steps: 15

users:
  - {kind: minimal, margin: 0.25, adopted: 0.03, imitation: 0.6}

targeter:
  cutoff: quota
