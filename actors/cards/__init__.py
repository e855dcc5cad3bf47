"""The card engine. It knows no game: each one subclasses `Engine`."""
