"""The worker's process: requests on standard input, replies on standard output, until the window goes away."""

import os
import pickle
import queue
import signal
import sys
import threading
from typing import BinaryIO

from skill_studio.running.marks import end_marked, marks_of
from skill_studio.worker.messages import HEADER_BYTES, Request, pack
from skill_studio.worker.service import ModelLoaded, Service


def main() -> None:
    # Ctrl+C in a terminal is the window's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The listener needs a turn for every 64 kB of a request.
    sys.setswitchinterval(0.001)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    requests: queue.SimpleQueue[Request | ModelLoaded] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, requests), daemon=True).start()

    def reply(message: object) -> None:
        try:
            replies.write(pack(message))
            replies.flush()
        except OSError:
            _leave()

    service = Service(reply, requests.put)
    while True:
        if not requests.empty() or not service.step():
            service.receive(requests.get())


def _listen(stream: BinaryIO, requests: "queue.SimpleQueue[Request | ModelLoaded]") -> None:
    try:
        while header := stream.read(HEADER_BYTES):
            requests.put(pickle.loads(stream.read(int.from_bytes(header))))
    finally:
        _leave()


def _leave() -> None:
    """The window has crashed, since it kills the worker when it closes. Its scripts must not run on."""
    end_marked(marks_of(int(sys.argv[1])))
    os._exit(0)


main()
