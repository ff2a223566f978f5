"""The Mesa model, the platform and its views, and the auditor."""
