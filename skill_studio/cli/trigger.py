"""`skill-studio trigger`."""

import argparse
import sys
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.cli.engines import add_engine_option, playground_for, require_engine_options_agree
from skill_studio.cli.inputs import find_skills
from skill_studio.cli.output import complain, one_line, print_json
from skill_studio.hosts.targets import Target, targets_named
from skill_studio.library.files import read_skill
from skill_studio.triggers.playground import Playground, Ranking
from skill_studio.triggers.verdict import Verdict, verdict_on

_BAR_WIDTH = 20


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser("skill-studio trigger", description=_("Estimate which skill a phrase would load."))
    parser.add_argument("path", type=Path, metavar="PATH", help=_("a skill, or a folder of skills"))
    parser.add_argument("phrases", nargs="*", default=[], metavar="PHRASE", help=_("what a user might say"))
    parser.add_argument("--stdin", action="store_true", help=_("read a phrase from each line of standard input"))
    add_engine_option(parser)
    parser.add_argument("--target", metavar="ID", help=_("first cut the list of skills as this agent would"))
    parser.add_argument("--format", choices=["text", "json"], default="text", help=_("how to print the results"))
    options = parser.parse_intermixed_args(words)
    require_engine_options_agree(parser, options)
    if not options.phrases and not options.stdin:
        parser.error(_("give a PHRASE, or --stdin"))

    target = targets_named([options.target])[0] if options.target else None
    found, complete = find_skills([options.path])
    playground = playground_for([read_skill(skill) for skill in found], options.engine, target)
    phrases: list[str] = options.phrases
    if options.stdin:
        phrases += [line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer.read().splitlines()]
    if options.engine == "llm":
        return _ask_a_model(options, playground, target, phrases) or (0 if complete else 2)
    if options.format == "json":
        print_json(
            {"engine": playground.engine, "results": [_described(playground.rank(phrase)) for phrase in phrases]}
        )
    else:
        print("\n\n".join(_as_text(verdict_on(playground, phrase)) for phrase in phrases))
    return 0 if complete else 2


def _ask_a_model(options: argparse.Namespace, playground: Playground, target: Target | None, phrases: list[str]) -> int:
    from skill_studio.cli.real_model import ask_the_model
    from skill_studio.llm.catalogue import Catalogue
    from skill_studio.llm.trials import first_failure

    tallies = ask_the_model(options, Catalogue(playground.standing.values(), target), phrases)
    results = []
    for tally in map(tallies.__getitem__, phrases):
        rates = tally.rates | {name: 0.0 for name in playground.standing if tally.loads and name not in tally.rates}
        skills = [{"name": name, "probability": rate} for name, rate in rates.items()]
        measured = {"measured": len(tally.loads), "not_measured": list(tally.failures)}
        results.append({"phrase": tally.phrase, "chosen": tally.chosen, "skills": skills, **measured})
        if options.format == "text":
            print("\n  ".join(map(one_line, [tally.phrase, *tally.summary.split("\n")])))
    if options.format == "json":
        print_json({"engine": "llm", "results": results})
    if failure := first_failure(tallies.values()):
        complain(_("Not measured: {reason}").format(reason=failure))
    return 2 if failure else 0


def _described(ranking: Ranking) -> dict[str, object]:
    skills = [{"name": score.name, "probability": score.probability} for score in ranking.scores]
    return {"phrase": ranking.phrase, "chosen": ranking.chosen, "skills": skills}


def _as_text(verdict: Verdict) -> str:
    lines = [verdict.phrase, f"  {verdict.headline}"]
    lines += [f"  {lead} “{reason.clause}”" if reason else f"  {lead}" for lead, reason in verdict.reasons]
    lines += [
        f"  {'█' * round(rival.probability * _BAR_WIDTH):·<{_BAR_WIDTH}} {rival.name}" for rival in verdict.rivals
    ]
    return "\n".join(map(one_line, lines))
