"""The screen, the keyboard and forms. Nothing here knows of tables or games."""
