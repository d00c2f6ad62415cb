"""A comparison as one HTML file that needs no other, and can load none."""

import time
from html import escape
from pathlib import Path

from skill_studio.app.atomic import write_atomically
from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _, language
from skill_studio.suites.comparison import Comparison, Outcome

_PAGE = """<!doctype html>
<html lang="{language}"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width"><title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }}
body {{ max-width: 90em; margin: 2em auto; padding: 0 1em; }}
table {{ width: 100%; border-collapse: collapse; table-layout: fixed; overflow-wrap: anywhere; }}
th, td {{ border: 1px solid #8885; padding: .6em .8em; text-align: left; vertical-align: top; }}
th {{ background: #8882; }} p, pre {{ margin: .4em 0; white-space: pre-wrap; }}
.passed {{ color: #2a9150; }} .failed {{ color: #d64545; }} summary {{ color: gray; }}
</style>
<h1>{title}</h1><p>{lead}</p>
<table>{rows}</table>
</html>
"""


def write_report(comparison: Comparison, model: str, path: Path) -> None:
    arms = range(len(comparison.arms))
    rows = [
        ["<th></th>", *(f"<th>{escape(arm.title)}</th>" for arm in comparison.arms)],
        [f"<th>{escape(text)}</th>" for text in (comparison.total_title, *map(comparison.total, arms))],
        *(
            [
                f"<td><p>{escape(task.request)}</p></td>",
                *(_cell(comparison.outcomes.get((number, arm))) for arm in arms),
            ]
            for number, task in enumerate(comparison.tasks)
        ),
    ]
    lead = _(
        "{model}, {date}. One run of each request; answers vary from run to run. "
        "Checks in prose were judged by the same model."
    )
    page = _PAGE.format(
        language=language().replace("_", "-"),
        title=escape(_("{name}, with and without").format(name=comparison.skill.name)),
        lead=escape(lead.format(model=model, date=time.strftime("%Y-%m-%d"))),
        rows="\n".join(f"<tr>{''.join(row)}</tr>" for row in rows),
    )
    try:
        write_atomically(path, page.encode(errors="replace"))
    except OSError as error:
        raise StudioError(_("{path} could not be written: {cause}.").format(path=path, cause=cause(error))) from None


def _cell(outcome: Outcome | None) -> str:
    if not outcome:
        return f"<td>{escape(_('not measured'))}</td>"
    grades = "".join(
        f'<p class="{"passed" if each.passed else "failed"}">{escape(each.text)}</p>' for each in outcome.grades
    )
    steps = "\n".join(f"{step.title}: {step.text}" for step in outcome.transcript.steps if step.kind != "answer")
    details = f"<details><summary>{escape(_('Steps'))}</summary><pre>{escape(steps)}</pre></details>" if steps else ""
    texts = "".join(f"<p>{escape(text)}</p>" for text in (outcome.not_measured, outcome.transcript.answer) if text)
    return f"<td><b>{escape(outcome.summary)}</b>{texts}{grades}{details}</td>"
