"""Builders and readers that many tests share."""

import contextlib
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import yaml

from skill_studio.library.history import contents_in

DESCRIPTION = "Plans when to water house plants. Use when the user asks about watering. Do not use for lawns."
BODY = "\n# Plants\n\nAsk which plants the user has, and answer with a table.\n"


def skill_text(name="plant-care", description=DESCRIPTION, more="", body=BODY):
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n{body}"


def write_skill(parent, name="plant-care", text=None, files=None, **parts):
    folder = parent / name
    contents = {"SKILL.md": skill_text(name.rpartition("/")[2], **parts) if text is None else text, **(files or {})}
    for file, content in contents.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read_fields(text):
    """The frontmatter as PyYAML's pure-Python loader, which the product does not use, reads it."""
    return yaml.load(re.match(r"---[ \t]*\r?\n(.*?)^---[ \t]*\r?$", text, re.S | re.M)[1], yaml.SafeLoader)


def outside_the_description(text):
    """The text before and after the description's lines, found without the product's parser."""
    match = re.search(r"^description:.*(?:\n+[ \t]+\S.*)*", text, re.M)
    return text[: match.start()], text[match.end() :]


def files_in(snapshot):
    return {name: content.read() for name, content in contents_in(snapshot).items()}


def tree_of(folder):
    """Every file below a folder, with its bytes."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@contextlib.contextmanager
def serving(answer):
    """A server on loopback. `answer(request)` returns a status, headers and a body, or None to drop the connection."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if (reply := answer(self)) is None:
                return
            status, headers, body = reply
            with contextlib.suppress(OSError):
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
