"""Catch the Ghost (捉鬼): humans describe a word, and ghosts pretend to know it."""
