"""`skill-studio trigger`."""

import argparse
import sys
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.cli.inputs import find_skills
from skill_studio.cli.output import one_line, print_json
from skill_studio.hosts.listing import Listing
from skill_studio.library.files import read_skill
from skill_studio.triggers.playground import Playground, Ranking
from skill_studio.triggers.verdict import Verdict, verdict_on

_BAR_WIDTH = 20


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser("skill-studio trigger", description=_("Estimate which skill a phrase would load."))
    parser.add_argument("path", type=Path, metavar="PATH", help=_("a skill, or a folder of skills"))
    parser.add_argument("phrases", nargs="*", default=[], metavar="PHRASE", help=_("what a user might say"))
    parser.add_argument("--stdin", action="store_true", help=_("read a phrase from each line of standard input"))
    parser.add_argument("--engine", choices=["words"], default="words", help=_("how to estimate"))
    parser.add_argument("--format", choices=["text", "json"], default="text", help=_("how to print the results"))
    options = parser.parse_intermixed_args(words)
    if not options.phrases and not options.stdin:
        parser.error(_("give a PHRASE, or --stdin"))

    playground = Playground()
    found, complete = find_skills([options.path])
    for skill in map(read_skill, found):
        playground.put(Listing.of(skill))
    phrases: list[str] = options.phrases
    if options.stdin:
        phrases += [line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer.read().splitlines()]
    if options.format == "json":
        print_json({"engine": options.engine, "results": [_described(playground.rank(phrase)) for phrase in phrases]})
    else:
        print("\n\n".join(_as_text(verdict_on(playground, phrase)) for phrase in phrases))
    return 0 if complete else 2


def _described(ranking: Ranking) -> dict[str, object]:
    skills = [{"name": score.name, "probability": score.probability} for score in ranking.scores]
    return {"phrase": ranking.phrase, "chosen": ranking.chosen, "skills": skills}


def _as_text(verdict: Verdict) -> str:
    lines = [verdict.phrase, f"  {verdict.headline}"]
    lines += [f"  {lead} “{reason.clause}”" for lead, reason in verdict.reasons if reason]
    lines += [
        f"  {'█' * round(rival.probability * _BAR_WIDTH):·<{_BAR_WIDTH}} {rival.name}" for rival in verdict.rivals
    ]
    return "\n".join(map(one_line, lines))
