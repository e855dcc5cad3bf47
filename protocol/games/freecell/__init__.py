"""FreeCell as both sides need it: the board, its notation, and what a table shows."""
