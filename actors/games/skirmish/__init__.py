"""Skirmish: a creature-and-spell game whose cards are all data."""
