"""The worker's process: requests on standard input, replies on standard output, until the window goes away."""

import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import BinaryIO

from skill_studio.running.marks import end_marked, marks_of
from skill_studio.worker.messages import HEADER_BYTES, Request, pack
from skill_studio.worker.service import ModelLoaded, Service


def main(words: list[str]) -> int:
    """The one word is the window's process id."""
    leave = partial(_leave, int(words[0]))
    # Ctrl+C in a terminal is the window's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The listener needs a turn for every 64 kB of a request.
    sys.setswitchinterval(0.001)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    requests: queue.SimpleQueue[Request | ModelLoaded] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, requests, leave), daemon=True).start()

    def reply(message: object) -> None:
        try:
            replies.write(pack(message))
            replies.flush()
        except OSError:
            leave()

    service = Service(reply, requests.put)
    while True:
        if not requests.empty() or not service.step():
            service.receive(requests.get())


def _listen(stream: BinaryIO, requests: "queue.SimpleQueue[Request | ModelLoaded]", leave: Callable[[], None]) -> None:
    try:
        while header := stream.read(HEADER_BYTES):
            requests.put(pickle.loads(stream.read(int.from_bytes(header))))
    finally:
        leave()


def _leave(window: int) -> None:
    """The window has crashed, since it kills the worker when it closes. Its scripts must not run on."""
    end_marked(marks_of(window))
    os._exit(0)
