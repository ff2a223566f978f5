# Lesson 5: when being weak is brave: a few weak ties are riskier than many
seed: 1
steps: 3
replicates: 8

data:
  islands: {people: 60, items: 40, least: 10, bridges: [9, 7, 6]}
  history: 1

auditor: {sample: 0, few: 30}     # every bridging person counts as a weak tie

attackers:
  - {kind: weak-tie, queries: 300}

what_if:
  many:
    data.islands.bridges: [9, 7, 6, 9, 7, 6, 9, 7, 6, 9, 7, 6, 9, 7, 6, 9, 7, 6, 9, 7, 6, 9, 7, 6, 9, 7, 6, 9, 7, 6]

matters: {weak_ties: 1, ties_found: 0.5}
