"""The load generator, its reports, and benchmarks."""
