# Lesson 2: why naive Bayes double-counts, and why a targeter might want it to
extends: lesson-1
steps: 3

users:
  - {kind: minimal, budget: 3}    # everyone cloaks, three Likes a step at most

what_if:
  at-random: null
  naive-bayes: {targeter.model: nb}

matters: {auc_shadow: 0.01, targeted: 1}

game:
  users:
    strategies: {cloak: [{kind: minimal, budget: 3}]}
  targeter:
    strategies: {keep: {response: static}, switch: {response: switch}}
