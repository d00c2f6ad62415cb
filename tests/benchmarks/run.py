"""Times the studio beside its peers in one run, and prints each figure with its ratio.

    python tests/benchmarks/run.py [--retext PYTHON] [--agnix PROGRAM] [--library FOLDER] [--model FOLDER]

Run it on a real or virtual screen. --retext names a Python that has ReText, whose PyQt cannot share a process with
PySide. --library names a folder of real skills for `check`, and --model an installed meaning model.
"""

import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROBE = Path(__file__).with_name("probe.py")
STUDIO = [sys.executable, "-m", "skill_studio"]
SECTION = """## Step {n}

Take the **plant's name** from the message, and look it up in [the table](references/plants.md) with `grep`.

- Water it when the top of the soil is dry, and not before.
- 夏天每周两次，冬天每两周一次。

```python
print({n}, "days")
```
"""


def write_library(folder, count, sections):
    for number in range(count):
        skill = folder / f"plant-{number}"
        (skill / "references").mkdir(parents=True)
        (skill / "references/plants.md").write_text("Fern: weekly.\n")
        description = f"Plans watering for plant{number}. Use when the user asks about soil or light. Not for lawns."
        body = "".join(SECTION.format(n=n) for n in range(sections))
        text = f"---\nname: plant-{number}\ndescription: {description}\n---\n\n{body}"
        (skill / "SKILL.md").write_text(text, encoding="utf-8")
    return folder


def probe(python, program, job, path, home, runs=1):
    """The median of each figure that probe.py reports."""
    results = []
    for _run in range(runs):
        environment = {**os.environ, "HOME": str(home), "SKILL_STUDIO_HOME": str(home / path.name)}
        command = [python, PROBE, program, job, path, str(time.time())]
        output = subprocess.run(command, env=environment, capture_output=True, check=True, timeout=300).stdout
        results.append(json.loads(output.splitlines()[-1]))
        time.sleep(0.3)  # for its helper processes to end
    return medians(results)


def medians(results):
    return {name: statistics.median(result[name] for result in results) for name in results[0]}


def timed(command, new_folders=None):
    """With `new_folders`, each run gets the next as its last argument."""
    times = []
    for _run in range(5):
        last = [next(new_folders)] if new_folders else []
        for folder in last:
            folder.mkdir()
        start = time.perf_counter()
        ended = subprocess.run([*command, *last], capture_output=True, check=False)
        times.append((time.perf_counter() - start) * 1000)
        assert ended.returncode < 2, ended.stderr
    return {"ms": statistics.median(times)}


def show(title, ours, peer=None, peer_name=""):
    for name, value in ours.items():
        beside = f"   {peer_name} {peer[name]:.1f}, ratio {value / peer[name]:.2f}" if peer and name in peer else ""
        print(f"{title + ', ' + name:<58}{value:>8.1f}{beside}", flush=True)


def beside_retext(home, options):
    for lines in (500, 5000):
        file = write_library(home / f"lines-{lines}", 1, lines // 10) / "plant-0/SKILL.md"
        for job, runs in (("launch", 9), ("typing", 3)):
            # In turns, so that a slow spell of the machine's falls on both.
            ours, theirs = [], []
            for _run in range(runs):
                ours.append(probe(sys.executable, "studio", job, file.parent.parent, home))
                theirs += [probe(options.retext, "retext", job, file, home)] if options.retext else []
            show(
                f"{job}, {lines} lines",
                medians(ours),
                medians(theirs) if theirs else None,
                "ReText",
            )


def libraries(home, _options):
    for count in (500, 5000):
        library = write_library(home / f"skills-{count}", count, 20)
        for job in ("library", "features"):
            show(f"{count} skills", probe(sys.executable, "studio", job, library, home))


def memory(home, options):
    library = write_library(home / "skills-1000", 1000, 20)
    show("1000 skills", probe(sys.executable, "studio", "memory", library, home))
    if options.model:
        shutil.copytree(options.model, home / library.name / "cache/meaning-model")
        show("1000 skills with meaning", probe(sys.executable, "studio", "memory", library, home))


def running(home, _options):
    scripts = write_library(home / "running", 1, 20) / "plant-0/scripts"
    scripts.mkdir()
    (scripts / "chatter.py").write_text("import sys\nfor _ in range(int(sys.argv[1])): print('x' * 1000)\n")
    show("running", probe(sys.executable, "studio", "running", home / "running", home, 3))


def checking(home, options):
    library = options.library or write_library(home / "plain", 500, 20)
    scripted = write_library(home / "scripted", 100, 20)
    # Python's own library is real code that every machine has.
    sources = [path for path in sorted(Path(os.__file__).parent.glob("*.py")) if path.stat().st_size < 200_000]
    for number, source in enumerate(sources):
        (scripts := scripted / f"plant-{number % 100}/scripts").mkdir(exist_ok=True)
        shutil.copy(source, scripts)
    megabytes = sum(path.stat().st_size for path in sources) / 1e6
    for title, folder, more in (
        ("check", library, []),
        ("check, JSON", library, ["--format", "json"]),
        (f"check, {megabytes:.1f} MB of Python", scripted, []),
    ):
        peer = timed([options.agnix, *more, folder]) if options.agnix else None
        show(title, timed([*STUDIO, "check", folder, *more]), peer, "agnix")
    show("trigger", timed([*STUDIO, "trigger", library, "water my fern"]))


def commands(home, _options):
    tested = write_library(home / "tested", 100, 20)
    for skill in tested.iterdir():
        (skill / "echo.py").write_text("import sys\nprint(sys.argv[1])\n")
        (skill / "test_cases.json").write_text('[{"input": "a", "expected": "a"}]')
        (skill / "phrases.json").write_text(
            json.dumps([{"query": f"water {n}", "should_trigger": True} for n in range(10)])
        )
    show("test, 100 cases and 1000 phrases", timed([*STUDIO, "test", tested, "--python", sys.executable]))
    for count in (2, 2000):
        skill = write_library(home / f"files-{count}", 1, 20) / "plant-0"
        for number in range(count - 2):
            (skill / f"references/{number}.md").write_text(SECTION.format(n=number) * 40, encoding="utf-8")
        package, places = home / f"{count}.skill", (home / f"place-{count}-{number}" for number in itertools.count())
        show(f"pack, {count} files", timed([*STUDIO, "pack", skill, "-o", package]))
        show(f"import, {count} files", timed([*STUDIO, "import", package, "--into"], places))
        show(f"install, {count} files", timed([*STUDIO, "install", skill, "--target", "codex", "--project"], places))
        show(f"set, {count} files", timed([*STUDIO, "set", skill, "description"], places))
    everything = shutil.make_archive(home / "everything", "zip", tested)
    show("import, 100 skills", timed([*STUDIO, "import", everything, "--into"], places))


GROUPS = {group.__name__: group for group in (beside_retext, libraries, memory, running, checking, commands)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--retext", metavar="PYTHON")
    parser.add_argument("--agnix", metavar="PROGRAM")
    parser.add_argument("--library", type=Path, metavar="FOLDER")
    parser.add_argument("--model", type=Path, metavar="FOLDER")
    parser.add_argument("--only", action="append", choices=list(GROUPS))
    options = parser.parse_args()
    for name in options.only or GROUPS:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(SKILL_STUDIO_HOME=f"{home}/studio", SKILL_STUDIO_LANGUAGE="en")
            GROUPS[name](Path(home), options)


if __name__ == "__main__":
    main()
