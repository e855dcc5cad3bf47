"""The house bot for Skirmish. It knows no card by name: it reads their data from the catalog."""
