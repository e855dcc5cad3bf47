"""The daemon: listener, HTTP front, connections and lobby."""
