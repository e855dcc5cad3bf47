"""The procedures of Skirmish, each written to read like the rulebook."""
