"""Adds up what a run measured, and writes it as JSON, as text or as a page."""
