# Three communities, three people who bridge them, and an attacker who finds them
seed: 1
steps: 6

data:
  islands: {bridges: [8, 6, 5], tail: 10}     # try `bridges: []`; or `dataset: ml-100k`
  history: 1

auditor: {sample: 0}              # withhold nothing, so that the graph is the paper's

recommender: {width: 5}           # or add `kind: likeminds`, or `kind: horting`

attackers:
  - {kind: weak-tie, queries: 800}           # a step
