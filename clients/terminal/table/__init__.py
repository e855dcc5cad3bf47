"""Playing or watching at one table."""
