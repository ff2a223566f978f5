# The targeter takes the act of hiding as evidence of the trait
extends: frozen

users:
  - {kind: minimal, share: 0.6, margin: 0.5}  # try `obfuscate`, which hides nothing

targeter:
  cutoff: quota
  cloak_signal: true
