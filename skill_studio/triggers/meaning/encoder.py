"""Turns text into vectors with the installed model."""

from collections import OrderedDict
from typing import NamedTuple

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import cache_folder
from skill_studio.app.i18n import _
from skill_studio.triggers.meaning import release, store
from skill_studio.triggers.meaning.vector_file import VectorFile

# Time grows with length, and one text must not hold up typing.
_MOST_PIECES = 126
_MOST_CHARACTERS = 800
MOST_REMEMBERED = 1000
_SAVED_AT_ONCE = 50
# The model numbers its special tokens before SentencePiece's, which shifts the rest by one.
_START, _END, _UNKNOWN = 0, 2, 3


class Encoding(NamedTuple):
    text: str
    """As the model read it."""
    spans: list[tuple[int, int]]
    """Where each piece lies in the text. The start and end markers are empty pieces."""
    vectors: NDArray[np.int8]
    """A row for each piece, in its context. Only the direction counts."""


class Encoder:
    """May move between threads, but serves one at a time."""

    def __init__(self) -> None:
        store.check()
        folder = store.model_folder()
        try:
            self._pieces = SentencePieceProcessor(model_proto=(folder / release.PIECES).read_bytes())
            self._model = ctranslate2.Encoder(str(folder), compute_type="auto", intra_threads=1)
        except (OSError, RuntimeError, ValueError) as error:
            raise StudioError(_("Cannot load the meaning model: {cause}").format(cause=error)) from error
        self._remembered: OrderedDict[str, bytes] = OrderedDict()
        self._unsaved: dict[str, bytes] = {}
        self._file = VectorFile(cache_folder() / "meaning-vectors.sqlite", release.REVISION)

    def encode(self, text: str, *, lasting: bool = False) -> Encoding:
        """Only `lasting` texts are kept on disk, by the next `save` at the latest."""
        # A lone surrogate has no UTF-8.
        text = " ".join(text[:_MOST_CHARACTERS].encode(errors="replace").decode().split())
        cut = self._pieces.encode(text, out_type="offset_mapping")
        pieces = [_START, *(piece + 1 if piece else _UNKNOWN for piece in cut["ids"][:_MOST_PIECES]), _END]
        data = self._remembered.pop(text, None) or (self._file.read(text) if lasting else None)
        if data is None:
            data = self._run(pieces)
            if lasting:
                self._unsaved[text] = data
        self._remembered[text] = data
        if len(self._remembered) > MOST_REMEMBERED:
            self._remembered.popitem(last=False)
        if len(self._unsaved) >= _SAVED_AT_ONCE:
            self.save()
        spans = [(0, 0), *cut["offsets"][:_MOST_PIECES], (0, 0)]
        return Encoding(text, spans, np.frombuffer(data, np.int8).reshape(len(pieces), -1))

    def save(self) -> None:
        if self._unsaved:
            self._file.write(self._unsaved)
            self._unsaved = {}

    def _run(self, pieces: list[int]) -> bytes:
        states = np.asarray(self._model.forward_batch([pieces]).last_hidden_state)[0]
        return bytes(np.rint(states * 127 / np.abs(states).max(axis=1, keepdims=True)).astype(np.int8).tobytes())
