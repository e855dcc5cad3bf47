"""Sanguosha, as both the server and its clients need it."""
