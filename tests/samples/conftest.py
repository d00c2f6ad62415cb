import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str

    def output(self):
        """What a run printed, given that it succeeded quietly."""
        assert (self.status, self.stderr) == (0, "")
        return self.stdout

    def complaint(self):
        """The one line of a run that failed and printed nothing else."""
        assert self.status != 0
        assert self.stdout == ""
        assert len(self.stderr.splitlines()) == 1, self.stderr
        return self.stderr


@pytest.fixture
def samples():
    return Path(__file__).parents[2] / "skills"


@pytest.fixture
def run_script(samples, tmp_path):
    """Run a script as an agent might: from another folder, with streams in a Western code page."""
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    # no_proxy also turns off the system-wide proxies of macOS and Windows.
    environment.update(no_proxy="*", PYTHONDONTWRITEBYTECODE="1", PYTHONIOENCODING="cp1252", PYTHONWARNINGS="error")

    def run(script, *arguments, python_options=()):
        done = subprocess.run(
            [sys.executable, *python_options, samples / script, *arguments],
            cwd=tmp_path,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
        return Outcome(done.returncode, done.stdout, done.stderr)

    return run


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        self.query = dict(parse_qsl(parts.query))
        self.server.requests.append(self)
        status, headers, body = self.server.routes.get(unquote(parts.path), (404, {}, b""))
        if callable(body):
            body = body(self.query)
        # A script may hang up once it has read enough.
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.writelines([body] if isinstance(body, bytes) else body)

    def log_message(self, *_):
        """Keep the access log out of the test report."""


class Server(ThreadingHTTPServer):
    # HTTPServer's own looks up the host's name, which can take seconds.
    server_bind = TCPServer.server_bind

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.routes = {}
        self.requests = []

    def serve(self, path, body=b"", content_type="text/html", status=200, **headers):
        """Answer with bytes, an iterable of them or a function of the query, and return the address."""
        if content_type:
            headers["Content-Type"] = content_type
        self.routes[path] = (status, headers, body)
        return self.url + path


@pytest.fixture
def server():
    with Server() as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@pytest.fixture
def silent_url():
    """An address that takes the connection and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture
def dead_url():
    """An address where nothing listens, held so that nothing else can."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{holder.getsockname()[1]}"
