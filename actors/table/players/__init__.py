"""The player actor of each seat, its house bot, and how the table reaches them."""
