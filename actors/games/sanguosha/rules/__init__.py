"""The procedures of Sanguosha, each written to read like the rulebook."""
