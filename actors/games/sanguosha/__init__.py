"""Sanguosha, in identity mode. Every card and general comes from a package."""
