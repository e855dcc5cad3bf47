"""The things on a card table."""
