"""The platform's rules. Every module here is found by itself."""
