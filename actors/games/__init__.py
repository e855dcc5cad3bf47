"""The rules of the games that Teahouse ships."""
