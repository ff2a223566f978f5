# The targeter remembers the Likes that it saw before they were hidden
extends: frozen

targeter:
  cutoff: quota
  memory: true
  forgets_after: null             # try 3 steps
