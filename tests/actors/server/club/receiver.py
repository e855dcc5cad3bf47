"""A webhook's receiver on loopback, which checks each signature with the standard's own library."""

import threading
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from standardwebhooks import Webhook

SECRET = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"


@contextmanager
def open_receiver(*faults):
    """Meets each result's first tries with these faults in turn: a status, "hang" or "drop"."""
    seen, stopping = SimpleNamespace(accepted={}, tries=Counter()), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            result, name = (
                Webhook(SECRET).verify(body, dict(self.headers)),
                self.headers["webhook-id"],
            )
            seen.tries[name] += 1
            answer = (*faults, 204)[min(seen.tries[name] - 1, len(faults))]
            if answer == 204:
                seen.accepted[name] = result
            if answer == "hang":
                stopping.wait()
            elif answer != "drop":
                self.send_response(answer)
                self.end_headers()

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        seen.url = f"http://127.0.0.1:{server.server_port}/results"
        try:
            yield seen
        finally:
            stopping.set()
            server.shutdown()
