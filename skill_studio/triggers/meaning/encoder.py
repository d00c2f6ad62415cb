"""Turns text into vectors with the installed model."""

from collections import OrderedDict

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import cache_folder
from skill_studio.app.i18n import _
from skill_studio.triggers.meaning import release, store
from skill_studio.triggers.meaning.vector_file import VectorFile

Vectors = NDArray[np.float32]

# Time grows with length, and one text must not hold up typing.
_MOST_PIECES = 94
_MOST_CHARACTERS = 1000
_MOST_REMEMBERED = 4000
# The model numbers its special tokens before SentencePiece's, which shifts the rest by one.
_START, _END, _UNKNOWN = 0, 2, 3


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

    def vector(self, text: str, *, lasting: bool = False) -> Vectors:
        """The text's meaning, at unit length. Only `lasting` texts are kept on disk, at the next `save`."""
        # A lone surrogate has no UTF-8.
        text = " ".join(text[:_MOST_CHARACTERS].encode(errors="replace").decode().split())
        data = self._remembered.pop(text, None) or (self._file.read(text) if lasting else None)
        if data is None:
            data = self._encode(text)
            if lasting:
                self._unsaved[text] = data
        self._remembered[text] = data
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered.popitem(last=False)
        if len(self._unsaved) >= 100:
            self.save()
        return np.frombuffer(data, "<f2").astype(np.float32)

    def save(self) -> None:
        if self._unsaved:
            self._file.write(self._unsaved)
            self._unsaved = {}

    def _encode(self, text: str) -> bytes:
        pieces = [piece + 1 if piece else _UNKNOWN for piece in self._pieces.encode(text)[:_MOST_PIECES]]
        states = np.asarray(self._model.forward_batch([[_START, *pieces, _END]]).last_hidden_state)[0]
        mean = states.mean(axis=0)
        return bytes((mean / np.linalg.norm(mean)).astype("<f2").tobytes())
