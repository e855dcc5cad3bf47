"""One table's actors, and the interface that rules are written to."""
