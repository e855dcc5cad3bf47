"""Relay, the smallest game."""
