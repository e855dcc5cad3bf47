"""The house bot for Sanguosha."""
