# Users cloak, the targeter switches model, and an attacker probes; invented people
seed: 1
steps: 12

data:
  synthetic: {people: 2000, items: 1500, likes: 80}
  # For your own data, put these in place of `synthetic`:
  # interactions: ratings.csv     # columns user and item; rating and timestamp if you have them
  # people: users.csv
  # traits:
  #   female: {column: gender, equals: F}
  history: 0.7                    # the share present at step 0; the rest arrives over the run

users:                            # everyone else never cloaks
  - {kind: minimal, share: 0.6, budget: 20, margin: 0}

targeter:                         # infers the data's first trait, unless `trait` names another
  model: lr
  top: 0.10
  cutoff: quota
  response: {kind: switch, to: nb, delay: 5}

recommender: {neighbours: 30, width: 5}

attackers:
  - {kind: weak-tie, queries: 500}   # a step
