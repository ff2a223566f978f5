# The targeter retrains only once enough of its targets have vanished
extends: frozen

targeter:
  cutoff: quota
  response: {kind: retrain, vanished: 0.8}    # summed since it last trained; or `precision_drop`
