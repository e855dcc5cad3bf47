"""Typed values as JSON, and the schemas that describe them."""
