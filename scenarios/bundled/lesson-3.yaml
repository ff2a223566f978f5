# Lesson 3: the treadmill: retraining, quotas and harm to others
extends: lesson-1

targeter: {cutoff: quota, response: retrain}

what_if: {at-random: null}

game:
  users:
    strategies:
      show: []
      cloak: [minimal]
  targeter:
    strategies:
      frozen: {cutoff: frozen, response: static}
      re-rank: {response: static}
      retrain: {response: retrain}
