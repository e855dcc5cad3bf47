"""Benchmarks, each run as `python -m loadtest.benchmarks.NAME`."""
