# For `compare`: which defence of the recommender stops an attacker who knows of it?
seed: 1
steps: 3
replicates: 8

data:
  synthetic: {people: 600, items: 600, likes: 50}

targeter: null

attackers:
  - {kind: weak-tie, queries: 400}            # a step

auditor: {sample: 100}

what_if:
  wider: {policies: [{kind: min-width, width: 10}]}
  support: {policies: [{kind: min-support, raters: 3}]}
  noise: {policies: [noise]}
  rate-limit: {policies: [{kind: rate-limit, queries: 5}]}
  detection: {policies: [sybil-detection]}
  account-cap: {policies: [{kind: account-cost, accounts: 20, ratings: 0}]}
  cap-and-ratings: {policies: [{kind: account-cost, accounts: 20, ratings: 20}]}

limits:
  victims: {at_most: 6}                       # one person in a hundred
