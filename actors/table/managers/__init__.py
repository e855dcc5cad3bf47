"""The actors that the rules ask about talk and votes. They know no particular game."""
