"""The things on a card table, its state, and the limits on what a card may cause."""
