# The targeter picks from a menu of models, and pays to switch
extends: frozen

targeter:
  cutoff: quota
  response: {kind: best-response, menu: [lr, lrsvd, nb], every: 2}

payoffs: {retrain: 0.01, switch: 0.05}        # a full quota of holders pays 1 a step
