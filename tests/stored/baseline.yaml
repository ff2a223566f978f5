# If a change is meant to move its rows, say so in the changelog, run this with --out, and keep
# steps.csv as baseline.csv.
steps: 2
data: {synthetic: {people: 200, items: 200, likes: 25}}
users: [{kind: minimal, share: 0.6}]
targeter: {response: retrain}
attackers: [{kind: weak-tie, queries: 300, directory: {}, knows: model}]
policies: [min-support]
auditor: {sample: 10}
