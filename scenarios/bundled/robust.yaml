# Cloaks made to defeat three models meet a switch to naive Bayes
extends: frozen

users:
  - {kind: robust, share: 0.6, budget: null, margin: 0.5, against: [lr, lrsvd, nb]}

targeter:
  cutoff: quota
  response: {kind: switch, to: nb}
