"""`skill-studio test`."""

import argparse
from dataclasses import replace
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _, ngettext
from skill_studio.cli.engines import add_engine_option, playground_for, require_engine_options_agree
from skill_studio.cli.inputs import find_skills
from skill_studio.cli.output import complain, printable
from skill_studio.cli.script_options import (
    add_script_options,
    remedy,
    request_from,
    show_progress,
    stop_on_signals,
    tell_of_first_run,
)
from skill_studio.library.discovery import files_of
from skill_studio.library.files import read_skill
from skill_studio.skill.model import Skill
from skill_studio.suites import reports
from skill_studio.suites.cases import Case, read_cases
from skill_studio.suites.phrases import judge_phrases, judge_tally
from skill_studio.suites.regression import CaseRun
from skill_studio.suites.results import Judged, Status
from skill_studio.triggers.saved import SavedPhrase, phrases_file, read_phrases

_FORMATS = {
    "text": lambda results: printable(reports.as_text(results)),
    "json": reports.as_json,
    "junit": reports.as_junit,
}


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "skill-studio test", description=_("Run skills' saved phrases and regression cases.")
    )
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help=_("a skill, or a folder of skills"))
    add_engine_option(parser)
    add_script_options(parser)
    parser.add_argument("--format", choices=list(_FORMATS), default="text", help=_("how to print the results"))
    options = parser.parse_intermixed_args(words)
    require_engine_options_agree(parser, options)

    found, complete = find_skills(options.paths)
    skills, request = [read_skill(skill) for skill in found], request_from(options, Path())
    phrases: dict[Path, tuple[SavedPhrase, ...]] = {}
    cases: list[tuple[Path, Case]] = []
    results: list[Judged] = []
    for folder in (skill.folder for skill in skills):
        for kind in ("phrase", "case"):
            try:
                if kind == "phrase":
                    phrases[folder] = read_phrases(phrases_file(folder, files_of(folder)))
                else:
                    cases += [(folder, case) for case in read_cases(folder)]
            except StudioError as error:
                results.append(Judged(folder, kind, _("the file"), Status.NOT_RUN, str(error)))
    if any(phrases.values()) and options.engine == "llm":
        results += _judged_by_a_model(options, skills, phrases)
    elif any(phrases.values()):
        playground = playground_for(skills, options.engine)
        results += [
            each for skill in skills for each in judge_phrases(playground, skill, phrases.get(skill.folder, ()))
        ]
    for folder in dict.fromkeys(folder for folder, _case in cases):
        tell_of_first_run(folder)
    run, judged = CaseRun(lambda skill: replace(request, skill=skill), show_progress), dict[int, Judged]()
    stop_on_signals(run.cancel)
    run.run(cases, judged.__setitem__)
    results += [judged[index] for index in sorted(judged)]
    order = {skill.folder: index for index, skill in enumerate(skills)}
    results.sort(key=lambda result: order[result.skill])
    print(_FORMATS[options.format](results))

    not_run = [result for result in results if result.status is Status.NOT_RUN]
    if not_run:
        remedies = dict.fromkeys(remedy(result.explanation, options) for result in not_run if result.explanation)
        count = ngettext(
            "{count} test could not run. {cause}", "{count} tests could not run. The first: {cause}", len(not_run)
        )
        complain(" ".join([count.format(count=len(not_run), cause=not_run[0].message), *filter(None, remedies)]))
    # A gap in a model's answers leaves the whole measurement open.
    if options.engine == "llm" and any(result.kind == "phrase" for result in not_run):
        return 2
    return 1 if any(result.status is Status.FAILED for result in results) else 2 if not_run or not complete else 0


def _judged_by_a_model(
    options: argparse.Namespace, skills: list[Skill], phrases: dict[Path, tuple[SavedPhrase, ...]]
) -> list[Judged]:
    from skill_studio.cli.real_model import ask_the_model
    from skill_studio.llm.catalogue import Catalogue

    catalogue = Catalogue(playground_for(skills, "words").standing.values())
    tallies = ask_the_model(options, catalogue, [phrase.query for saved in phrases.values() for phrase in saved])
    return [judge_tally(skill, each, tallies[each.query]) for skill in skills for each in phrases.get(skill.folder, ())]
