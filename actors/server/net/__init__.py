"""Sockets, HTTP and WebSocket. Nothing here knows about tables."""
