"""Keeps track of the effects in force, and runs them."""
