"""Checks card data against a game's terms, and describes it as a JSON Schema."""
