"""Choosing a game and a table, and returning to one."""
