"""Tables with no sockets, store or real clock: for tests, checks and the arena."""
