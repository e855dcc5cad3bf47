"""The SDK, house bots, and the terminal and browser clients."""
