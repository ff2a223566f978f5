"""The scenario schema, loading it from YAML, and building and running a model from it."""
