#!/usr/bin/env python3
"""Compares the processor time of a cold build of the program with that of an earlier commit.

The two builds run at once, with one job each and no compiler cache, so that other work on the machine slows both alike.
"""

import argparse
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from timing import measure

ROOT = Path(__file__).resolve().parent.parent
WITHOUT_CACHE = ["-DCMAKE_C_COMPILER_LAUNCHER=", "-DCMAKE_CXX_COMPILER_LAUNCHER="]


def seconds_to_build(commit: str) -> float:
    with tempfile.TemporaryDirectory() as clone:
        archive = subprocess.run(["git", "-C", ROOT, "archive", commit], check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x", "-C", clone], input=archive, check=True)
        subprocess.run(["cmake", "--preset", "default", *WITHOUT_CACHE], cwd=clone, check=True, capture_output=True)
        # Linux shares processors out by session.
        return measure("setsid", "-w", "ninja", "-C", Path(clone, "build"), "-j1", "faultline").cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the baseline for HEAD")
    baseline = parser.parse_args().commit
    with ThreadPoolExecutor(2) as pool:
        before, now = pool.map(seconds_to_build, [baseline, "HEAD"])
    print(f"{baseline}: {before:.0f} s, HEAD: {now:.0f} s, ratio {now / before:.2f}")


if __name__ == "__main__":
    main()
