#!/usr/bin/env python3
"""Times a hunt of trivial commands beside `xargs -P2` running the same commands.

Usage: bench/scale.py [CONFIGURATIONS [TESTS]]   (default 1000 and 100)

Hunts with a tenth of the tests and with all of them. Then it multiplies the stored verdicts by ten, and resumes that
state, which shows what the hunt needs for itself at a size whose commands would take half an hour.
"""
import json
import math
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from timing import Run, measure

FAULTLINE = Path(__file__).resolve().parent.parent / "build" / "faultline"


def write_project(folder: Path, configurations: int, tests: int) -> None:
    """Two groups of alternatives, so that each pair of them needs a configuration of its own."""
    first = max(size for size in range(1, math.isqrt(configurations) + 1) if configurations % size == 0)
    model = "features\n  Root {abstract}\n    mandatory\n"
    for group, size in (("A", first), ("B", configurations // first)):
        model += f"      {group} {{abstract}}\n        alternative\n"
        model += "".join(f"          {group}{index}\n" for index in range(size))
    (folder / "features.uvl").write_text(model)
    (folder / "faultline.toml").write_text(f"[build]\ncommand = 'true'\n[test]\nlist = 'seq {tests}'\nrun = 'true'\n")


def hunt(folder: Path, configurations: int, tests_run: int) -> Run:
    cost = measure(FAULTLINE, "hunt", folder, "--jobs", "2", "--json")
    result = json.loads(cost.output)
    if (result["configurations"], result["tests_run"], result["complete"]) != (configurations, tests_run, True):
        sys.exit(f"the hunt did other work than expected: {result}")
    return cost


def multiply_verdicts(folder: Path, tests: int) -> None:
    with closing(sqlite3.connect(folder / ".faultline" / "store.sqlite")) as store, store:
        for copy in range(1, 10):
            store.execute("INSERT INTO steps SELECT run, kind, test + ?, verdict, ending, seconds, error_lines, "
                          "attempts, flaky_signature, details, in_order, alone "
                          "FROM steps WHERE kind = 'test' AND test + 0 <= ?",
                          (copy * tests, tests))
        store.execute("UPDATE runs SET listed = ?", ("".join(f"{test + 1}\n" for test in range(10 * tests)),))


def show(name: str, cost: Run, folder: Path | None = None) -> None:
    line = f"{name:34} wall {cost.wall:7.2f} s  cpu {cost.cpu:7.2f} s"
    if folder:
        disk = sum(path.stat().st_blocks for path in (folder / ".faultline").rglob("*")) / 2048
        line += f"  own {json.loads(cost.output)['own_seconds']:6.2f} s  peak {cost.mebibytes:4.0f} MiB"
        line += f"  state {disk:4.0f} MiB"
    print(line, flush=True)


def main(configurations: int = 1000, tests: int = 100) -> None:
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
        hunts = []
        for folder, count in ((Path(few), tests // 10), (Path(many), tests)):
            write_project(folder, configurations, count)
            hunts.append(hunt(folder, configurations, configurations * count))
            show(f"hunt, {configurations} x {count}", hunts[-1], folder)
        commands = (f"true\nseq {tests}\n" + "true\n" * tests) * configurations
        xargs = measure("xargs", "-P2", "-n1", "-d", "\n", "/bin/sh", "-c", stdin=commands)
        show(f"xargs -P2, {configurations} x {tests}", xargs)
        multiply_verdicts(Path(many), tests)
        show(f"resumed, {configurations} x {10 * tests} stored", hunt(Path(many), configurations, 0), Path(many))
    for name, base in (("hunt / xargs", xargs), ("ten times the tests", hunts[0])):
        print(f"{name:34} wall {hunts[1].wall / base.wall:7.2f} x  cpu {hunts[1].cpu / base.cpu:7.2f} x")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
