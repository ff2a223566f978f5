# For `compare`: which rules make cloaking work, and what do they cost the targeter?
seed: 1
steps: 6
replicates: 8

data:
  synthetic: {people: 1500, items: 1000, likes: 60}

users:
  - {kind: minimal, share: 0.6, looks: 0.5}

targeter:                         # unregulated: it retrains, and remembers what is hidden
  model: lr
  response: retrain
  memory: true

policies:                         # people learn only that they are targeted
  - {kind: transparency, level: fact}

auditor: {sample: 50}

what_if:                          # each list replaces the one above; with no `transparency`, all is told
  reasons: {policies: [{kind: transparency, level: reasons}]}
  full-transparency: {policies: []}
  no-memory: {policies: [model-rules]}
  slow-retraining: {policies: [{kind: model-rules, every: 5}]}
  auto-cloak: {policies: [{kind: model-rules, every: 5}, {kind: auto-cloak, margin: 1}]}

limits:
  protected: {at_least: 0.7, start: 3}
