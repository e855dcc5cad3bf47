"""Runs a load test: starts the server and the generators, and steps through the phases."""
