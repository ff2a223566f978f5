# Two invented shops merge, and the few customers of both become weak ties
seed: 1
steps: 4

data:
  interactions: [merger/books.csv, merger/music.csv]
  shared_ids: [people]            # try `[]`: the accounts stay apart, and nobody bridges
  history: 1

recommender: {width: 5}

attackers:
  - {kind: weak-tie, queries: 1000}           # a step
