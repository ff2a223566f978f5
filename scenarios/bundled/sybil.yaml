# Fake neighbours surround chosen people, of whom a few items are known
seed: 1
steps: 5

data:
  synthetic: {}

targeter: null

recommender: {neighbours: 30, width: 5}

attackers:
  - kind: sybil
    queries: 100                  # a step
    sybils: 40                    # it needs as many as the recommender has neighbours; try 10
    directory: {share: 0.05, items: 8, wrong: 0, noise: 0}    # whom it goes after
