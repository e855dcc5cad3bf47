"""FreeCell, alone or as a race."""
