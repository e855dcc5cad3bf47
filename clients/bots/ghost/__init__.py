"""The house bot for Catch the Ghost."""
