# People weigh privacy against effort and personalisation, and some stop cloaking
extends: frozen

users:
  - kind: rational
    concern: [0, 0.5]             # a range: each person draws their own
    budget: [2, 20]
    looks: [0.3, 1]
    favourites: [0, 0.2]

targeter:
  cutoff: quota
  response: {kind: retrain, every: 3}

payoffs: {effort: 0.02, personalisation: 1}
