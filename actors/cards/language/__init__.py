"""The language that cards are written in, and how it is read and checked."""
