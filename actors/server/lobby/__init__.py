"""Who the players are, and which tables there are."""
