# People cloak once, by whole topics, and new Likes keep coming
extends: frozen

data:
  history: 0.5

users:
  - {kind: topic, share: 0.6, once: true, topics: 50}   # compare with `minimal`, once
