"""Several processes as one service: workers on one machine, or nodes on many."""
