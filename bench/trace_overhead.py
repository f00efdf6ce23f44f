#!/usr/bin/env python3
"""Compares the processor time of clean builds of Debian's libxml2 and BusyBox with and without tracing.

The traced side includes reading the trace and the checks on it. The two builds of a pair take turns on one
processor, so that other work on the machine slows both alike.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from timing import Run, measure

ROOT = Path(__file__).resolve().parent.parent
TARGET = 1.05
COMMANDS = {
    "libxml2": "cmake {source} -DLIBXML2_WITH_PYTHON=OFF -DLIBXML2_WITH_LZMA=OFF && make",
    "busybox": "make -C {source} O=$PWD defconfig && make",
}


def build(package: str, source: Path, traced: bool) -> Run:
    command = COMMANDS[package].format(source=shlex.quote(str(source)))
    with tempfile.TemporaryDirectory() as tree:
        if traced:
            return measure(ROOT / "build/bench/trace_build", source, tree, command)
        # The traced build has a session of its own too, and Linux shares processors out by session.
        return measure("setsid", "-w", "env", "-C", tree, "sh", "-c", command)


def compare(package: str, source: Path) -> float:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        # Both projects write among their sources, so each build has a copy.
        copies = [shutil.copytree(source, Path(scratch, name), symlinks=True) for name in ("a", "b")]
        plain, traced = pool.map(build, [package] * 2, copies, [False, True])
    ratio = traced.cpu / plain.cpu
    print(f"{package}: {plain.cpu:.1f} s plain, {traced.cpu:.1f} s traced, ratio {ratio:.3f} (target: {TARGET})")
    print("".join(f"  {line}\n" for line in traced.output.splitlines()), end="", flush=True)
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(COMMANDS))
    parser.add_argument("--sources", type=Path, default=ROOT / "build/sources", help="where the packages are unpacked")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["CCACHE_DISABLE"] = "1"
    arguments.sources.mkdir(parents=True, exist_ok=True)
    ratios = []
    for package in [arguments.only] if arguments.only else COMMANDS:
        source = arguments.sources / package
        if not source.exists():
            subprocess.run([ROOT / "scripts/fetch-debian-source", package, source], check=True)
        ratios.append(compare(package, source))
    raise SystemExit(max(ratios) > TARGET)


if __name__ == "__main__":
    main()
