"""Catch the Ghost, as both the server and its clients need it."""
