"""Users, the targeter, attackers and their strategies. Every module here is found by itself."""
