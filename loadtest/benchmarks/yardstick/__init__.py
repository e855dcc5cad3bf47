"""Plays the same game on Teahouse and on other servers, and compares what it costs them.

`programs/` is not a package. It holds the driver, the other servers, and a game for Teahouse,
which are all run by their paths.
"""
