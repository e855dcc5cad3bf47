"""What is made from a table's recorded steps: recovery and replays."""
