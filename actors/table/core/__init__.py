"""The deterministic half of a table. It has no clock, socket or store."""
