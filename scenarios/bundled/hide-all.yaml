# People hide everything, until the targeter retrains on their empty profiles
extends: frozen

users:
  - {kind: hide-all, share: 0.6}

targeter:
  cutoff: quota
  response: {kind: retrain, every: 5}

policies:
  - {kind: cloak-scope, scope: everywhere}    # so it costs them their recommendations
