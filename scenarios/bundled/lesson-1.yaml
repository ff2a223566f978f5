# Lesson 1: a few Likes give you away
seed: 1
steps: 4
replicates: 8

data:
  synthetic: {people: 1000, items: 800, likes: 60}
  history: 0.9

users:
  - {kind: minimal, share: 0.6}   # hide the fewest Likes that end the targeting

targeter:
  model: {kind: lr, c: 0.1}
  cutoff: frozen                  # the paper's setting: the model and its cutoff never move

auditor: {sample: 0}

what_if:
  at-random: {users: [{kind: random, share: 0.6}]}

matters: {hidden: 1}
