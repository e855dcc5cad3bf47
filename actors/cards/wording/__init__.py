"""Writes rules text from card data, in English and Chinese, with a game's phrasebook."""
