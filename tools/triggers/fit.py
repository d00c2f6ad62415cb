"""Rewrites the word counts and the weights in resources/triggers from the data in a folder."""

import argparse
import json
from collections import Counter
from pathlib import Path

from data import word_counts
from training import fit, training_examples

from skill_studio.triggers.meaning import evidence as meaning
from skill_studio.triggers.meaning.encoder import Encoder
from skill_studio.triggers.words.features import Features
from skill_studio.triggers.words.rarity import COUNTS_FILE, LEAST_COUNT
from skill_studio.triggers.words.regression import WEIGHTS_FILE


def write(path: Path, numbers: dict[str, float]) -> None:
    path.write_text(json.dumps(numbers, ensure_ascii=False, indent=0) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    encoder = Encoder()
    counts = sum(word_counts(folder).values(), Counter())
    write(COUNTS_FILE, {key: count for key, count in sorted(counts.items()) if count > LEAST_COUNT})
    levels = ((WEIGHTS_FILE, Features._fields, None), (meaning.WEIGHTS_FILE, meaning.Features._fields, encoder))
    for path, features, model in levels:
        regression = fit(training_examples(folder, model))
        write(path, {"bias": regression.bias, **dict(zip(features, regression.weights, strict=True))})


if __name__ == "__main__":
    main()
