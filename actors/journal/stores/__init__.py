"""Where the journal is kept: SQLite on one machine, or PostgreSQL for several."""
