#!/usr/bin/env python3
"""Measures `mend` and `--since` on the build faults of libxml2 and curl, in clean builds.

A scan finds the faults, and `mend` is asked for each. A base commit then has the fault's patch to the source, and the
next commit takes it back. From a cold state, `--since` must report that fault as new, and no other. Where Debian's own
patch brought a fault in, that is the second commit. scan_cost.py says what a clean build is.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from scan_cost import FAULTLINE, ROOT, known_cases
from timing import measure

DEBIAN_PATCHES = {"Curl_bump_headersize": "CVE-2023-38039.patch"}
# `mend` has only a rule for this one, so its uses get the guard that its definitions have.
HSTS_GUARD = "s/^#ifndef CURL_DISABLE_HSTS/#if !defined(CURL_DISABLE_HTTP) \\&\\& !defined(CURL_DISABLE_HSTS)/"
Json = dict[str, Any]


def faultline(project: Path, log: str, *arguments: str) -> tuple[Json, float]:
    """The JSON and the processor time. The statuses up to 3 are verdicts."""
    run = measure("sh", "-c", '"$@" 2>"$0"; test $? -le 3', f"{project}.{log}.log",
                  FAULTLINE, arguments[0], project, "--json", *arguments[1:])
    return json.loads(run.output), run.cpu


def git(project: Path, *arguments: str) -> None:
    subprocess.run(["git", "-C", project, "-c", "user.name=bench", "-c", "user.email=bench@example.org", *arguments],
                   check=True, stdout=subprocess.DEVNULL)


def commit_without_and_with(project: Path, fault: Json, diff: str) -> bool:
    """Returns false if nothing undoes the fault."""
    debian = [patch for symbol, patch in DEBIAN_PATCHES.items() if symbol in fault["signature"]]
    if debian:
        subprocess.run(["patch", "-sRp1", "--no-backup-if-mismatch", "-i", f"debian/patches/{debian[0]}"],
                       cwd=project / "source", check=True)
    elif diff:
        subprocess.run(["git", "apply"], cwd=project, input=diff.encode(), check=True)
    elif "Curl_hsts" in fault["signature"]:
        subprocess.run(["sed", "-i", HSTS_GUARD, "easy.c", "setopt.c", "share.c", "url.c"],
                       cwd=project / "source/lib", check=True)
    else:
        return False
    git(project, "commit", "-qam", "Without the fault")
    git(project, "revert", "--no-edit", "HEAD")
    return True


def causes_of(faults: list[Json]) -> list[set[frozenset[str]]]:
    numbers = sorted({fault["cause"] for fault in faults})
    return [{frozenset(fault["interaction"]) for fault in faults if fault["cause"] == number} for number in numbers]


def judge_pull_request(project: Path, command: str, cause: set[frozenset[str]], number: int, clean: float) -> None:
    with tempfile.TemporaryDirectory() as state:
        result, cpu = faultline(project, f"{command}-{number}", command, "--since", "HEAD~1", "--state", state, "-j1")
    new = causes_of([fault for fault in result["faults"] if fault["new"]])
    old = causes_of([fault for fault in result["faults"] if not fault["new"]])
    print(f"  {command} --since: {cpu / clean:.1f} clean builds; {'right' if new == [cause] else f'WRONG: {new}'}; "
          f"{len(old)} old; {result['builds']} builds, of which {result['dry_runs']} dry; {result['replays']} replays; "
          f"own work {result['own_seconds']:.1f} s", flush=True)


def run_package(name: str, arguments: argparse.Namespace) -> None:
    work: Path = arguments.work.resolve()
    source, project = work / "sources" / name, work / f"pull-{name}"
    if not source.exists():
        subprocess.run([ROOT / "scripts/fetch-debian-source", name, source], check=True)
    shutil.rmtree(project, ignore_errors=True)
    build = known_cases(arguments.curl_recipe)[name].set_up(source, project)
    git(project, "init", "-q")
    git(project, "add", "-f", ".")
    git(project, "commit", "-qm", "Debian's source")
    with tempfile.TemporaryDirectory() as tree:
        clean = measure("env", "-C", tree, "sh", "-c", build).cpu
    scan, cpu = faultline(project, "scan", "scan", "-j1")
    print(f"{name}: a clean build takes {clean:.1f} s, and a scan {cpu / clean:.1f} of them", flush=True)
    for number, cause in enumerate(causes_of(scan["faults"]), 1):
        fault = scan["faults"][number - 1]
        print(f"{name} {number}: {' && '.join(fault['interaction'])}: {fault['signature']}")
        mended, cpu = faultline(project, f"mend-{number}", "mend", "--fault", str(number))
        kinds = " and ".join(patch["kind"] for patch in mended["patches"]) or "nothing"
        print(f"  mend: {kinds}, for {cpu / clean:.1f} clean builds", flush=True)
        Path(f"{project}.{number}.diff").write_text("".join(patch["diff"] for patch in mended["patches"]))
        diff = "".join(patch["diff"] for patch in mended["patches"] if patch["kind"] == "source")
        for command in arguments.commands if commit_without_and_with(project, fault, diff) else []:
            judge_pull_request(project, command, cause, number, clean)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="+", choices=["libxml2", "curl"])
    parser.add_argument("--commands", nargs="+", choices=["scan", "hunt"], default=["hunt"])
    parser.add_argument("--curl-recipe", type=Path, default=ROOT.parent / "shared/cases/curl")
    parser.add_argument("--work", type=Path, default=ROOT / "build/scan-cost",
                        help="for the sources, the projects, the logs and the patches")
    arguments = parser.parse_args()
    os.environ["CCACHE_DISABLE"] = "1"
    (arguments.work / "sources").mkdir(parents=True, exist_ok=True)
    for name in arguments.packages:
        run_package(name, arguments)


if __name__ == "__main__":
    main()
