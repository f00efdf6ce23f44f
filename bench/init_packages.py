#!/usr/bin/env python3
"""Runs `init`, and then `scan` unedited, on the packages of init_packages.toml, and prints a row of a table for each.

An option counts as found if it is in the model, varied or pinned. Junk is what is varied although it is neither
labelled, nor harmless, nor an axis of a CI matrix. Costs are in clean builds, as scan_cost.py defines them.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import tempfile
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from scan_cost import FAULTLINE, ROOT, clean_build_of
from timing import measure

AXES = "CC NDEBUG CMAKE_BUILD_TYPE BUILD_SHARED_LIBS buildtype default_library profile package".split()


def labelled(labels: dict[str, Any], source: Path) -> set[str]:
    options = set(labels.get("options", "").split())
    if listed := labels.get("options_from"):
        options |= set(re.findall(listed["pattern"], (source / listed["file"]).read_text(), re.M))
    return options


def option_of(literal: str) -> str:
    return literal.lstrip("!").partition("=")[0]


def scan(project: Path, clean: float, budget: str) -> str:
    # The statuses up to 3 are verdicts, and 2 says that the files need editing.
    run = measure("sh", "-c", '"$@" 2>"$0.log" || true', project,
                  FAULTLINE, "scan", project, "--json", "--jobs", "1", "--budget", budget)
    project.with_suffix(".scan.json").write_text(run.output)
    if not run.output:
        return "does not run | "
    result = json.loads(run.output)
    counts = {kind: len({finding["cause"] for finding in result[kind]}) for kind in ("faults", "missing_constraints")}
    return (f"{result['verdict']}; {counts['faults']} faults, {counts['missing_constraints']} rules | "
            f"{run.cpu / clean:.0f}")


def run_package(name: str, labels: dict[str, Any], work: Path, budget: str) -> None:
    source = work / "sources" / name
    if not source.exists():
        subprocess.run([ROOT / "scripts/fetch-debian-source", name, source], check=True)
    project = work / f"init-{name}"
    shutil.rmtree(project, ignore_errors=True)
    shutil.copytree(source, project, symlinks=True)
    # Debian's crates have other versions than those that a lock file names.
    for folder in (source, project):
        (folder / "Cargo.lock").unlink(missing_ok=True)
    more = labels.get("init", "").split()
    init = measure("sh", "-c", '"$@" 2>"$0.log" || true', project, FAULTLINE, "init", project, "--json", *more)
    if not init.output:
        print(f"| {name} | {labels['kind']} | `init` fails |", flush=True)
        return
    project.with_suffix(".init.json").write_text(init.output)
    with tempfile.TemporaryDirectory() as tree:
        clean = measure("env", "-C", tree, "sh", "-c", clean_build_of(source, project) + " || true").cpu

    answer = json.loads(init.output)
    wanted = labelled(labels, source)
    found = {option_of(feature) for feature in answer["features"]} - {entry["name"] for entry in answer["ignored"]}
    pinned = {entry["literal"].lstrip("!") for entry in answer["pinned"]}
    varied = {option_of(feature) for feature in answer["features"] if feature not in pinned} & found
    harmless = labels.get("harmless", "").split() + AXES
    junk = {option for option in varied - wanted if not any(fnmatchcase(option, each) for each in harmless)}
    print(f"| {name} | {labels['kind']} | {len(wanted & found)} of {len(wanted)} | {len(junk)} of {len(varied)} | "
          f"{init.cpu / clean:.1f} | {scan(project, clean, budget) if budget else ' | '} |")
    print(f"  clean build {clean:.1f} s; missed {sorted(wanted - found)}; junk {sorted(junk)}; "
          f"{answer['check']['signature']} {answer['check']['failed_tests'][:2]}", flush=True)


def main() -> None:
    packages = tomllib.loads((ROOT / "bench/init_packages.toml").read_text())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", metavar="PACKAGE", help="default: all")
    parser.add_argument("--work", type=Path, default=ROOT / "build/scan-cost", help="for the sources and the projects")
    parser.add_argument("--budget", default="20m", help="of each scan; empty for no scans")
    arguments = parser.parse_args()
    os.environ["CCACHE_DISABLE"] = "1"
    (arguments.work / "sources").mkdir(parents=True, exist_ok=True)
    # The crates' dependencies are Debian's.
    cargo = arguments.work.resolve() / "cargo"
    cargo.mkdir(exist_ok=True)
    (cargo / "config.toml").write_text('[source.crates-io]\nreplace-with = "debian"\n'
                                       '[source.debian]\ndirectory = "/usr/share/cargo/registry"\n')
    os.environ["CARGO_HOME"] = str(cargo)
    subprocess.run([ROOT / "scripts/setup", "packages"], check=True)
    for name in arguments.packages or packages:
        run_package(name, packages[name], arguments.work.resolve(), arguments.budget)


if __name__ == "__main__":
    main()
