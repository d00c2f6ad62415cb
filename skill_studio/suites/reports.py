"""Test results as text, JSON and JUnit XML."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice

from skill_studio.app.i18n import _
from skill_studio.suites.results import Judged, Status, summary

_MOST_DIFF_LINES = 40
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_text(results: Sequence[Judged]) -> str:
    lines = []
    for skill, group in groupby(results, lambda result: result.skill):
        own = list(group)
        lines.append(f"{skill.name}: {summary(own)}")
        for result in own:
            if result.status is not Status.PASSED:
                lines.append(f"  {'✕' if result.status is Status.FAILED else '–'} {result.name}: {result.message}")
                lines += [f"      {line}" for line in _diff(result)]
    return "\n".join([*lines, summary(results) if results else _("There are no saved phrases or cases to test.")])


def as_json(results: Sequence[Judged]) -> str:
    keys = ("kind", "name", "status", "message", "expected", "actual", "seconds")
    skills = [
        {
            "path": str(skill),
            "name": skill.name,
            "tests": [{key: getattr(result, key) for key in keys} for result in group],
        }
        for skill, group in groupby(results, lambda result: result.skill)
    ]
    counts = {status.value: sum(result.status is status for result in results) for status in Status}
    return json.dumps({"skills": skills, "summary": counts}, ensure_ascii=False)


def as_junit(results: Sequence[Judged]) -> str:
    from xml.etree import ElementTree as xml

    def counted(group: Sequence[Judged]) -> dict[str, str]:
        counts = Counter(result.status for result in group)
        return {
            "tests": str(len(group)),
            "failures": str(counts[Status.FAILED]),
            "errors": "0",
            "skipped": str(counts[Status.NOT_RUN]),
        }

    root = xml.Element("testsuites", counted(results))
    for skill, group in groupby(results, lambda result: result.skill):
        own = list(group)
        suite = xml.SubElement(root, "testsuite", {"name": skill.name, **counted(own)})
        for result in own:
            case = xml.SubElement(
                suite,
                "testcase",
                classname=f"{skill.name}.{result.kind}s",
                name=result.name,
                time=f"{result.seconds:.3f}",
            )
            if result.status is not Status.PASSED:
                tag = "failure" if result.status is Status.FAILED else "skipped"
                xml.SubElement(case, tag, message=result.message).text = "\n".join(_diff(result))
    xml.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_IN_XML.sub(
        "\ufffd", xml.tostring(root, encoding="unicode")
    )


def _diff(result: Judged) -> list[str]:
    if result.actual is None:
        return []
    from difflib import unified_diff

    expected, actual = (text.strip().split("\n")[:2000] for text in (result.expected, result.actual))
    return [line[:400] for line in islice(unified_diff(expected, actual, n=1, lineterm=""), 3, _MOST_DIFF_LINES)]
