"""Times the studio beside its peers in one run, and prints each figure with its ratio.

    python tests/benchmarks/run.py [--retext PYTHON] [--agnix PROGRAM] [--library FOLDER]

Run it on a real or virtual screen. --retext names a Python that has ReText, whose PyQt cannot share a process with
PySide. --library names a folder of real skills for `check`.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROBE = Path(__file__).with_name("probe.py")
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
        output = subprocess.run(command, env=environment, capture_output=True, check=True, timeout=120).stdout
        results.append(json.loads(output.splitlines()[-1]))
    return {name: statistics.median(result[name] for result in results) for name in results[0]}


def timed(command):
    times = []
    for _run in range(5):
        start = time.perf_counter()
        subprocess.run(command, capture_output=True, check=False)
        times.append((time.perf_counter() - start) * 1000)
    return {"ms": statistics.median(times)}


def show(title, ours, peer=None, peer_name=""):
    for name, value in ours.items():
        beside = f"   {peer_name} {peer[name]:.1f}, ratio {value / peer[name]:.2f}" if peer and name in peer else ""
        print(f"{title + ', ' + name:<58}{value:>8.1f}{beside}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--retext", metavar="PYTHON")
    parser.add_argument("--agnix", metavar="PROGRAM")
    parser.add_argument("--library", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        for lines in (500, 5000):
            file = write_library(home / f"lines-{lines}", 1, lines // 10) / "plant-0/SKILL.md"
            for job, runs in (("launch", 9), ("typing", 3)):
                peer = probe(options.retext, "retext", job, file, home, runs) if options.retext else None
                show(
                    f"{job}, {lines} lines",
                    probe(sys.executable, "studio", job, file.parent.parent, home, runs),
                    peer,
                    "ReText",
                )
        for count in (500, 5000):
            library = write_library(home / f"skills-{count}", count, 20)
            show(f"{count} skills", probe(sys.executable, "studio", "library", library, home))
        scripts = write_library(home / "running", 1, 20) / "plant-0/scripts"
        scripts.mkdir()
        (scripts / "chatter.py").write_text("import sys\nfor _ in range(int(sys.argv[1])): print('x' * 1000)\n")
        show("running", probe(sys.executable, "studio", "running", home / "running", home, 3))
        library = options.library or home / "skills-500"
        peer = timed([options.agnix, library]) if options.agnix else None
        show("check", timed([sys.executable, "-m", "skill_studio", "check", library]), peer, "agnix")
        show("trigger", timed([sys.executable, "-m", "skill_studio", "trigger", library, "water my fern"]))


if __name__ == "__main__":
    main()
