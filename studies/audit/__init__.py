"""A whole audit: inference, cloaking, weak ties, an attack, and policies."""
