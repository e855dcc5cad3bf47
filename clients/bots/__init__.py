"""Bots that see only what a remote client in their seat would see."""
