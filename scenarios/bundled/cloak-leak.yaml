# Likes that are cloaked from targeting are read through the recommender
seed: 1
steps: 8

data:
  synthetic: {}

users:
  - {kind: minimal, margin: 0.5}

targeter: {model: lr, cutoff: quota}

attackers:
  - kind: weak-tie
    queries: 1000                 # a step
    knows: [model]                # so it can infer the trait from what it reads
    directory: {}                 # half the people have listed 8 items in public

policies:
  - {kind: cloak-scope, scope: targeting}     # try `everywhere`
