"""A stand-in for a model's endpoint, on loopback."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

KEY = "sk-not-a-real-key-0123456789"


def completion(content, finish="stop", **message):
    choice = {"message": {"role": "assistant", "content": content, **message}}
    usage = {"prompt_tokens": 100, "completion_tokens": 7}
    return 200, {"choices": [{**choice, "finish_reason": finish}], "usage": usage}, {}


def move(option, say=None, **inputs):
    return completion(json.dumps({"move": {"option": option, "inputs": inputs}, "say": say}))


def error(status, message="no", code=None, **headers):
    headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
    return status, {"error": {"message": message, "code": code}}, headers


def by_schema(request):
    """A random reply that keeps to the request's schema, and depends only on its seed."""
    schema = request["response_format"]["json_schema"]["schema"]
    return completion(json.dumps(instance(schema, Random(request["seed"]))))


def instance(schema, random):
    if "anyOf" in schema:
        return instance(random.choice(schema["anyOf"]), random)
    if "enum" in schema:
        return random.choice(schema["enum"])
    match schema["type"]:
        case "object":
            return {name: instance(each, random) for name, each in schema["properties"].items()}
        case "array":
            count = random.randint(schema["minItems"], schema["maxItems"])
            return random.sample(schema["items"].get("enum", []), count)
        case "integer":
            return random.randint(schema["minimum"], schema["maximum"])
        case "string":
            return "42".ljust(schema.get("minLength", 0), "2")[: schema["maxLength"]]
    return None


class Endpoint(ThreadingHTTPServer):
    """Gives its `replies` in turn, and then `usual`. Each may be a function of the request."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies, self.usual, self.requests, self.keys = [], by_schema, [], set()
        self.closing = threading.Event()

    def never(self, _):
        self.closing.wait(60)
        return error(500)

    def told(self, number=-1):
        return "\n".join(message["content"] for message in self.requests[number]["messages"])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        endpoint = self.server
        with suppress(ConnectionError, json.JSONDecodeError):
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            endpoint.requests.append(request)
            endpoint.keys.add(self.headers["authorization"])
            reply = endpoint.replies.pop(0) if endpoint.replies else endpoint.usual
            status, body, headers = reply(request) if callable(reply) else reply
            data = json.dumps(body).encode()
            self.send_response(status)
            headers = {"content-type": "application/json", "content-length": len(data), **headers}
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def open_endpoint(monkeypatch):
    with Endpoint() as endpoint:
        monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("clients.llm.endpoint._PAUSES", (0.001,) * 5)
        threading.Thread(target=endpoint.serve_forever, args=[0.005]).start()
        try:
            yield endpoint
        finally:
            endpoint.closing.set()
            endpoint.shutdown()
