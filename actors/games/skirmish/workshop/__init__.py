"""The designer's side of Skirmish: reading, checking and describing card sets."""
