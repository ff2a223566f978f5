# Lesson 4: when hiding is itself a signal
extends: lesson-1
steps: 3

users:
  - {kind: minimal, share: 0.6, margin: 0.5, who: holders}

targeter: {cutoff: quota, cloak_signal: true}

what_if:
  at-random: null
  unnoticed: {targeter.cloak_signal: false}
  everyone-hides: {users: [{kind: minimal, margin: 2, when: always}]}
  decoys: {users: [{kind: obfuscate, share: 0.6, margin: 0.5, who: holders}]}
