# People cloak two traits, and the report shows what that does to a third
extends: frozen

users:
  - {kind: minimal, share: 0.6, margin: 0.5, traits: [smoker, student]}

targeter:
  trait: smoker
  also: [parent]                  # inferred, but nobody cloaks it
  cutoff: quota
