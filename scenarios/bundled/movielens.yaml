# The same game on MovieLens 100K, over gender; needs `cloaksim fetch ml-100k`
seed: 1
steps: 20

data:
  dataset: ml-100k
  history: 0.7

users:
  - {kind: minimal, share: 0.6, budget: 20, margin: 0}

targeter:
  trait: female                   # the dataset also has `older` and `student`
  model: lr
  top: 0.10
  cutoff: quota
  response: {kind: switch, to: nb, delay: 5}

recommender: {neighbours: 30, width: 5}

attackers:
  - {kind: weak-tie, queries: 1000}
