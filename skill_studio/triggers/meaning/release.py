"""The published model, pinned. The weights in resources/triggers are fitted to exactly these files."""

from typing import NamedTuple

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"

CONFIG = "config.json"
PIECES = "sentencepiece.bpe.model"
WEIGHTS = "model.safetensors"


class File(NamedTuple):
    size: int
    sha256: str


FILES = {
    CONFIG: File(645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
    PIECES: File(5_069_051, "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"),
    WEIGHTS: File(470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
}
