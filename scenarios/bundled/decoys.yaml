# Every holder adds decoy Likes, and overdoes it: an AUC far under 0.5 is a leak
extends: frozen
steps: 6

users:
  - {kind: obfuscate, who: holders, when: always, margin: 3, budget: 5}

# Try `--set targeter.response=retrain`, which learns the decoys.
