# The paper's setting: minimal cloaks against a model and cutoff that never move
seed: 1
steps: 10

data:
  synthetic: {}                   # 2,000 invented people; or `dataset: ml-100k`

users:
  - {kind: minimal, share: 0.6}

targeter:
  model: lr
  cutoff: frozen                  # try `quota`: it re-ranks, and each escape exposes someone else
