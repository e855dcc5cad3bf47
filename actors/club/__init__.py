"""What outlives a game, as the store keeps it: players, results, ratings and moderation.

These functions block, so the journal runs them in its threads. One that writes is given a
transaction that holds the lock `LOCK`, so on any number of nodes they run one after another.
"""

LOCK = "club"
