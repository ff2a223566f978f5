# Lesson 6: defences that backfire, and the value of committing first
seed: 1
steps: 2
replicates: 8

data:
  synthetic: {people: 400, items: 300, likes: 40}
  history: 1

targeter: null
recommender: {width: 2}
auditor: {sample: 60}

attackers:
  - {kind: weak-tie, queries: 300}

game:
  platform:
    strategies:
      open: []
      wider: [{kind: min-width, width: 6}]
      cap: [{kind: account-cost, accounts: 10, ratings: 15}]
    payoff: {quality: 1, blocked: -1, victims: -0.08}
  attackers:
    payoff: {victims: 1, queries: -0.005}
