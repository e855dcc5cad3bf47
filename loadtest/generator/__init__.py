"""What happens inside a generator process: tables of bots that play and keep time."""
