"""Games stepped from plain code, for search and for learning."""
