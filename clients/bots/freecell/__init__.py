"""FreeCell's solver, and the house bot that it drives."""
