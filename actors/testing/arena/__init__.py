"""`teahouse arena`: bots against each other, with no sockets."""
