"""`teahouse play`: a terminal client for any game."""
