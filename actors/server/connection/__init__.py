"""One client's WebSocket. A new request is handled in `request_router`."""
