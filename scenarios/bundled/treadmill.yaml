# The targeter re-ranks and retrains at every step, and bystanders are displaced
extends: frozen

users:
  - {kind: minimal, share: 0.6, margin: 0}    # try margins of 0.25, 0.5 and 1

targeter:
  cutoff: quota
  response: {kind: retrain, every: 1}

auditor:
  split_by: [community]                       # any column of the people table
