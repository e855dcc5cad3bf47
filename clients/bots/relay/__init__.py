"""The house bot for Relay."""
