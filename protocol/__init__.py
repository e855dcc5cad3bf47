"""What travels between the server and its clients. No I/O."""
