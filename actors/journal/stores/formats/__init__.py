"""What the store has gained since format 1, and how an older store is given it."""
