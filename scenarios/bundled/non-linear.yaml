# Boosted trees, against which each cloak has to be searched for
extends: frozen
steps: 6

targeter:
  cutoff: quota
  model: {kind: boosting, search: 100}
  # Or any classifier of scikit-learn:
  # model: {kind: sklearn, classifier: RandomForestClassifier, params: {min_samples_leaf: 3}}
  response: {kind: retrain, every: 3}
