"""Communities of items, and the people who bridge them."""
