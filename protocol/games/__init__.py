"""Each game's views and events."""
