"""A privacy-audit simulator: cloaking users, adaptive targeters and recommender probes."""
