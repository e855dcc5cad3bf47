"""The server: everything between a socket and a table."""
