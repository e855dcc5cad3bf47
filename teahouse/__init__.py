"""Teahouse: an actor-based server for turn-based tabletop games."""
