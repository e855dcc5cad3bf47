"""The card engine. It knows no game: each one subclasses `Engine`.

From the bottom up: `model`, `timing_controller`, `mechanics`, `language`, `resolution`, `engine`.
"""
