"""What runs timings and effects, and asks players for their choices."""
