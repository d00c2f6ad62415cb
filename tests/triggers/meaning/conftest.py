import hashlib
import io
import json
import os
from pathlib import Path

import numpy as np
import pytest
import sentencepiece
from safetensors.numpy import save

from skill_studio.triggers.meaning import release, store
from skill_studio.triggers.meaning.encoder import Encoder

WIDTH = 16


def tiny_bert():
    """The published files of a one-layer model with random weights."""
    pieces = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["the quick brown fox jumps over a lazy dog", "look up tides and resize images"]),
        model_writer=pieces,
        vocab_size=40,
        hard_vocab_limit=False,
        num_threads=1,
        minloglevel=2,
    )
    layer = "encoder.layer.0"
    linears = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    shapes = {f"embeddings.{kind}_embeddings.weight": (130, WIDTH) for kind in ("word", "position", "token_type")}
    for name in [*linears, "intermediate.dense", "output.dense"]:
        shapes |= {f"{layer}.{name}.weight": (WIDTH, WIDTH), f"{layer}.{name}.bias": (WIDTH,)}
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        shapes |= {f"{name}.LayerNorm.weight": (WIDTH,), f"{name}.LayerNorm.bias": (WIDTH,)}
    chance = np.random.default_rng(0)
    config = {"num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-12, "vocab_size": 130}
    return {
        release.CONFIG: json.dumps(config).encode(),
        release.PIECES: pieces.getvalue(),
        release.WEIGHTS: save({name: chance.normal(size=shape).astype("float32") for name, shape in shapes.items()}),
    }


@pytest.fixture
def published(tmp_path, monkeypatch):
    """A folder with a tiny model, pinned in place of the real one."""
    folder = tmp_path / "published"
    folder.mkdir()
    for name, data in tiny_bert().items():
        (folder / name).write_bytes(data)
        monkeypatch.setitem(release.FILES, name, release.File(len(data), hashlib.sha256(data).hexdigest()))
    return folder


@pytest.fixture
def tiny_model(published):
    store.install(published, lambda done, total: None)
    return store.model_folder()


@pytest.fixture(scope="session")
def real_encoder(tmp_path_factory):
    home = os.environ.get("SKILL_STUDIO_TEST_MODEL")
    if not home:
        pytest.skip("SKILL_STUDIO_TEST_MODEL does not name a SKILL_STUDIO_HOME folder with the meaning model installed")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKILL_STUDIO_HOME", str(Path(home).absolute()))
        folder = store.model_folder()
        # The vectors go to a folder of the tests' own.
        patch.setenv("SKILL_STUDIO_HOME", str(tmp_path_factory.mktemp("vectors")))
        store.model_folder().parent.mkdir()
        patch.setattr(store, "model_folder", lambda: folder)
        return Encoder()
