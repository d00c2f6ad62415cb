"""Prints the figures in docs/trigger-estimate.md from the data in a folder."""

import argparse
import time
from pathlib import Path
from statistics import mean, median, quantiles

import psutil
from data import author_libraries, own_libraries, routing_library
from training import Example, fit, training_examples

from skill_studio.triggers.estimator import CHOSEN_PROBABILITY, Estimator
from skill_studio.triggers.meaning.blend import blended
from skill_studio.triggers.meaning.encoder import Encoder
from skill_studio.triggers.words.regression import Regression
from skill_studio.triggers.words.tokens import is_chinese

Outcome = tuple[Example, float]


def left_out_fits(examples: list[Example]) -> dict[str, Regression]:
    """For each group, weights fitted without it."""
    groups = {example.library.group for example in examples}
    return {group: fit([example for example in examples if example.library.group != group]) for group in groups}


def cross_validate(folder: Path, encoder: Encoder | None) -> list[Outcome]:
    """Each example with the probability of its skill, or of the likeliest when it should load none."""
    by_words = training_examples(folder, None)
    examples = training_examples(folder, encoder) if encoder else by_words
    words_fits, fits = left_out_fits(by_words), left_out_fits(examples)
    outcomes = []
    for example, words in zip(examples, by_words, strict=True):
        group, skill = example.library.group, example.case.skill
        probabilities = {name: fits[group].probability(found) for name, found in example.evidence.items()}
        if encoder:
            probabilities = blended(probabilities, words.evidence, words_fits[group])
        outcomes.append((example, probabilities.get(skill, 0.0) if skill else max(probabilities.values(), default=0.0)))
    return outcomes


def is_right(outcome: Outcome) -> bool:
    example, probability = outcome
    return (probability >= CHOSEN_PROBABILITY) == example.case.should_load


def balanced_accuracy(outcomes: list[Outcome]) -> str:
    should, should_not = (
        mean(is_right(o) for o in outcomes if o[0].case.should_load == side) for side in (True, False)
    )
    return f"{(should + should_not) / 2:.1%} (should {should:.1%}, should not {should_not:.1%})"


def report_left_out(folder: Path, encoder: Encoder | None) -> None:
    outcomes = cross_validate(folder, encoder)
    authors = [outcome for outcome in outcomes if outcome[0].library.source == "authors"]
    print("authors:", balanced_accuracy(authors))
    for language, chinese in (("English", False), ("Chinese", True)):
        part = [outcome for outcome in authors if any(map(is_chinese, outcome[0].case.phrase)) == chinese]
        print(f"authors, {language}:", balanced_accuracy(part))
    sure = [outcome for outcome in authors if abs(outcome[1] - 0.5) >= 0.3]
    print(f"authors: sure of {len(sure) / len(authors):.1%}, right when sure {mean(map(is_right, sure)):.1%}")
    for source in ("own-1", "own-10", "own-1000"):
        own = [outcome for outcome in outcomes if outcome[0].library.source == source]
        idle = mean(is_right(outcome) for outcome in own if outcome[0].case.skill is None)
        print(f"{source}: {balanced_accuracy(own)}, small talk left alone {idle:.1%}")


def estimator_of(skills: dict[str, str], encoder: Encoder | None) -> Estimator:
    estimator = Estimator(encoder)
    for name, description in skills.items():
        estimator.put(name, description)
    return estimator


def report_routing(folder: Path, source: str, encoder: Encoder | None) -> None:
    library = routing_library(folder, source)
    estimator = estimator_of(library.skills, encoder)
    firsts = [(case.skill, estimator.rank(case.phrase)[0]) for case in library.cases]
    ranked = mean(first.name == skill for skill, first in firsts if skill)
    chosen = mean((first.name if first.probability >= CHOSEN_PROBABILITY else None) == skill for skill, first in firsts)
    print(f"{source}: ranked first {ranked:.1%}, right choice {chosen:.1%}")


def report_speed(folder: Path, encoder: Encoder | None) -> None:
    skills = max((library.skills for library in own_libraries(folder)), key=len)
    started = time.perf_counter()
    estimator = estimator_of(skills, encoder)
    print(f"putting {len(skills)} skills: {time.perf_counter() - started:.2f} s")
    steps = [0.0]
    while estimator.pending:
        started = time.perf_counter()
        next(estimator.prepare())
        steps.append(time.perf_counter() - started)
    print(f"preparing them: {sum(steps):.1f} s, longest step {1000 * max(steps):.0f} ms")
    times = []
    for case in (case for library in author_libraries(folder) for case in library.cases):
        started = time.perf_counter()
        estimator.rank(case.phrase)
        times.append(1000 * (time.perf_counter() - started))
    print(f"ranking them: median {median(times):.1f} ms, 99th percentile {quantiles(times, n=100)[-1]:.1f} ms")
    print(f"memory: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--everyday", action="store_true", help="also score the held-out set; never tune to it")
    parser.add_argument("--engine", choices=["words", "meaning"], default="words")
    options = parser.parse_args()
    encoder = Encoder() if options.engine == "meaning" else None
    report_speed(options.data, encoder)
    report_left_out(options.data, encoder)
    report_routing(options.data, "metatool", encoder)
    if options.everyday:
        report_routing(options.data, "everyday", encoder)


if __name__ == "__main__":
    main()
