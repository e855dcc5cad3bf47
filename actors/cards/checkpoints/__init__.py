"""Saves a card table between two turns as plain data, and restores it into a fresh engine."""
