# The control: as many Likes as a minimal cloak hides, but picked at random
extends: frozen

users:
  - {kind: random, share: 0.6, once: true}    # compare with `minimal`
