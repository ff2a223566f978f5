# The arms race among as many people as the cloaking paper had; a few minutes
extends: arms-race
steps: 30

data:
  synthetic: {people: 164883, items: 50000, likes: 210}

targeter:
  response: {kind: switch, to: nb, delay: 12, every: 5}
