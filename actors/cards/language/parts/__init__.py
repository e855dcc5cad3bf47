"""The parts that cards are written in. Each is an attrs class that also knows how to run."""
