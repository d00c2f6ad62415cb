"""Prints the figures in docs/trigger-estimate.md from the data in a folder."""

import argparse
import time
from pathlib import Path
from statistics import mean, median, quantiles

from data import author_libraries, own_libraries, routing_library
from training import Example, fit, training_examples

from skill_studio.triggers.estimator import CHOSEN_PROBABILITY, Estimator
from skill_studio.triggers.words.tokens import is_chinese

Outcome = tuple[Example, float]


def cross_validate(examples: list[Example]) -> list[Outcome]:
    """Each example's probability under weights fitted without its group."""
    outcomes = []
    for group in dict.fromkeys(example.library.group for example in examples):
        regression = fit([example for example in examples if example.library.group != group])
        for example in examples:
            if example.library.group == group:
                outcomes.append((example, regression.probability(example.labelled) if example.labelled else 0.0))
    return outcomes


def is_right(outcome: Outcome) -> bool:
    example, probability = outcome
    return (probability >= CHOSEN_PROBABILITY) == example.case.should_load


def balanced_accuracy(outcomes: list[Outcome]) -> str:
    should, should_not = (
        mean(is_right(o) for o in outcomes if o[0].case.should_load == side) for side in (True, False)
    )
    return f"{(should + should_not) / 2:.1%} (should {should:.1%}, should not {should_not:.1%})"


def report_left_out(folder: Path) -> None:
    outcomes = cross_validate(training_examples(folder))
    authors = [outcome for outcome in outcomes if outcome[0].library.source == "authors"]
    print("authors:", balanced_accuracy(authors))
    for language, chinese in (("English", False), ("Chinese", True)):
        part = [outcome for outcome in authors if any(map(is_chinese, outcome[0].case.phrase)) == chinese]
        print(f"authors, {language}:", balanced_accuracy(part))
    sure = [outcome for outcome in authors if abs(outcome[1] - 0.5) >= 0.3]
    print(f"authors: sure of {len(sure) / len(authors):.1%}, right when sure {mean(map(is_right, sure)):.1%}")
    for source in ("own-1", "own-10", "own-1000"):
        print(f"{source}:", balanced_accuracy([outcome for outcome in outcomes if outcome[0].library.source == source]))


def estimator_of(skills: dict[str, str]) -> Estimator:
    estimator = Estimator()
    for name, description in skills.items():
        estimator.put(name, description)
    return estimator


def report_routing(folder: Path, source: str) -> None:
    library = routing_library(folder, source)
    estimator = estimator_of(library.skills)
    firsts = [(case.skill, estimator.rank(case.phrase)[0]) for case in library.cases]
    ranked = mean(first.name == skill for skill, first in firsts if skill)
    chosen = mean((first.name if first.probability >= CHOSEN_PROBABILITY else None) == skill for skill, first in firsts)
    print(f"{source}: ranked first {ranked:.1%}, right choice {chosen:.1%}")


def report_speed(folder: Path) -> None:
    skills = max((library.skills for library in own_libraries(folder)), key=len)
    started = time.perf_counter()
    estimator = estimator_of(skills)
    print(f"putting {len(skills)} skills: {time.perf_counter() - started:.2f} s")
    times = []
    for case in (case for library in author_libraries(folder) for case in library.cases):
        started = time.perf_counter()
        estimator.rank(case.phrase)
        times.append(1000 * (time.perf_counter() - started))
    print(f"ranking them: median {median(times):.1f} ms, 99th percentile {quantiles(times, n=100)[-1]:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--everyday", action="store_true", help="also score the held-out set; never tune to it")
    options = parser.parse_args()
    report_speed(options.data)
    report_left_out(options.data)
    report_routing(options.data, "metatool")
    if options.everyday:
        report_routing(options.data, "everyday")


if __name__ == "__main__":
    main()
